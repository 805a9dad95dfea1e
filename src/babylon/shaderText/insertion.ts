// How this package's code gets into Babylon's PBR shaders. All knowledge of their text is in this folder.
import { ShaderStore } from "@babylonjs/core/Engines/shaderStore.js";

export type Stage = "vertex" | "fragment";

/** The form that an engine gives Babylon's shaders. */
export interface Dialect {
  readonly wgsl: boolean;
  /** False where Babylon turns them off, as in Chrome on a Mac. Its uniforms then have other declarations and names. */
  readonly hasUniformBuffers: boolean;
}

export interface Insertion {
  /** The shader or include that holds the anchor, or several joined by " or ". */
  readonly file: string;
  /** A `#define` hook of Babylon's, or a statement, which `code` must then repeat with other spacing. */
  readonly anchor: string;
  /** Replaces every match of this regular expression instead. Babylon 9.0 lets `code` use each capture only once. */
  readonly pattern?: string;
  readonly code: string;
}

/** Babylon numbers its per-light hook. No device offers enough uniform blocks for more lights than this. */
export const maxLights = 32;

/** Code under a preprocessor condition. */
export const when = (condition: string, code: string, otherwise = ""): string =>
  `\n#if ${condition}\n${code}\n${otherwise && `#else\n${otherwise}\n`}#endif\n`;

export const defined = (name: string, code: string, otherwise?: string): string =>
  when(`defined(${name})`, code, otherwise);

/** Code for one of the vertex shader's `CUSTOM_VERTEX_…` hooks. */
export const inVertex = (hook: string, code: string): Insertion => ({
  file: "pbrVertexShader",
  anchor: `CUSTOM_VERTEX_${hook}`,
  code,
});

/** Code for one of the fragment shader's `CUSTOM_FRAGMENT_…` hooks. */
export const inFragment = (hook: string, code: string): Insertion => ({
  file: "pbrPixelShader",
  anchor: `CUSTOM_FRAGMENT_${hook}`,
  code,
});

/** Code that runs before Babylon evaluates each light. */
export const beforeEachLight = (code: (index: number) => string): Insertion[] =>
  Array.from({ length: maxLights }, (_, x) => ({
    file: "lightFragment",
    anchor: `CUSTOM_LIGHT${x}_COLOR`,
    code: code(x),
  }));

/** Joins insertions into the custom code that Babylon's plugin manager asks for. */
export function customCodeOf(insertions: readonly Insertion[]): Record<Stage, Record<string, string>> {
  const stages: Record<Stage, Record<string, string>> = { vertex: {}, fragment: {} };
  // Patterns come last, so that they apply to the inserted code too.
  const ordered = [...insertions].sort((a, b) => +!!a.pattern - +!!b.pattern);
  for (const { file, anchor, pattern, code } of ordered) {
    const stage = stages[/vertex|Vx/i.test(file) ? "vertex" : "fragment"];
    const key = anchor.startsWith("CUSTOM_") ? anchor : `!${pattern ?? anchor.replace(/[*+.()]/g, "\\$&")}`;
    stage[key] = `${stage[key] ?? ""}\n${code}`;
  }
  return stages;
}

/** The first insertion whose anchor is gone. Shaders that Babylon has not loaded yet cannot be checked. */
export function findMissingAnchor(insertions: readonly Insertion[], wgsl: boolean): Insertion | undefined {
  const shaders = ShaderStore.GetShadersStore(+wgsl);
  const includes = ShaderStore.GetIncludesShadersStore(+wgsl);
  if (!shaders.pbrPixelShader || !shaders.pbrVertexShader) return undefined;
  const holds = (anchor: string) => (file: string) =>
    (shaders[file] ?? includes[file])?.includes(anchor.replace("LIGHT0", "LIGHT{X}"));
  return insertions.find(({ file, anchor }) => !/LIGHT[1-9]/.test(anchor) && !file.split(" or ").some(holds(anchor)));
}

/** Gives the code that provides one input, for shaders in which a preprocessor condition holds. */
export type InputText = (condition: string, wgsl: boolean) => Insertion[];
