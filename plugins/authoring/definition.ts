import type { Stage } from "../../src/babylon/shaderText/insertion.js";
import { shaderName } from "../../src/parameters/names.js";
import type { PluginDefinition } from "../../src/plugin/definition.js";
import { shadowWrapper } from "../../src/shading/inputs.js";
import { offeredInputs } from "./inputs.js";
import { libraryDeclarations, libraryFor } from "./library.js";
import { nameParameters } from "./parameterNames.js";
import { refuse, type PluginSource } from "./source.js";
import { translateStage, type TranslatedStage } from "./translateStage.js";

export interface TranslatedPlugin {
  readonly definition: PluginDefinition;
  /** The vertex attributes that its text declares. */
  readonly attributes: readonly string[];
  /** The fields of `cmVertex` that Babylon fills only on request. */
  readonly readsUvs: boolean;
  readonly readsColors: boolean;
}

/** The 32-bit FNV-1a hash (Fowler, Noll and Vo), as a short word. */
function hash(text: string): string {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return (sum >>> 0).toString(36);
}

/**
 * Shaders are cached by their defines, so the prefix in the shader changes with all that shapes the code. It thereby
 * also stays apart from Babylon's names and from those of any other plugin.
 */
const shaderPrefixOf = (source: PluginSource) =>
  `${shaderName("user", source.prefix.replace(/varying|dpdy/g, ""))}X${hash(JSON.stringify(source))}`;

export function translatePlugin(source: PluginSource): TranslatedPlugin {
  const { name, prefix, isLightingModel, order = isLightingModel ? 0 : -1 } = source;
  const naming = { ...nameParameters(source), shaderPrefix: shaderPrefixOf(source) };
  const taken = new Set(`${libraryDeclarations("vertex")} ${libraryDeclarations("fragment")}`.split(/\W+/));
  for (const [word, key] of naming.owners) {
    if (taken.has(word)) refuse(source, `"${key}" needs the name ${word}, which shaders have. Choose another prefix.`);
  }
  const vertex = translateStage(source, "vertex", naming);
  const fragment = translateStage(source, "fragment", naming, vertex);
  if (isLightingModel && !fragment?.names.has(`${prefix}_compose`)) {
    refuse(source, `a lighting model needs the hook ${prefix}_compose, to fill cmShading.`);
  }
  const written = [...(vertex?.written ?? []), ...(fragment?.written ?? [])];
  const movesUvs = !!source.inputs?.includes("deformedUvs");
  const changesAlpha =
    movesUvs || written.some((target) => /^(discard|cmSurface(\.alpha|\.uvOffset.*)?)$/.test(target));
  const shapesSurface = changesAlpha || written.some((target) => /^cmVertex\b/.test(target));
  const reads = (field: string) => new RegExp(`cmVertex(\\.${field}|[^.\\w])`).test(vertex?.wgsl ?? "");
  const inputs = (source.inputs ?? []).map((input) => offeredInputs[input].input);
  // An input may write to variables of a stage for which the plugin has no text.
  const chunkOf = (stage: Stage, translated: TranslatedStage | null) =>
    translated?.chunk ?? { glsl: "", wgsl: "", includes: libraryFor(stage, [], source.inputs) };
  return {
    definition: {
      name,
      prefix: naming.shaderPrefix,
      parameters: { ...source.parameters },
      vertex: chunkOf("vertex", vertex),
      fragment: chunkOf("fragment", fragment),
      inputs: shapesSurface ? [...inputs, shadowWrapper] : inputs,
      isLightingModel,
      order,
      shapesSurface,
      keepsAlpha: !changesAlpha,
    },
    attributes: vertex?.interface.flatMap(({ kind, name }) => (kind === "attribute" ? name : [])) ?? [],
    readsUvs: reads("uv"),
    readsColors: reads("color"),
  };
}
