import type { PassCode } from "../../../src/babylon/stockPasses.js";
import { textureCode } from "../../../src/parameters/textureReaders.js";
import { bindingsOfPlugin } from "../../../src/plugin/definition.js";
import { includesOf, type ShaderChunk } from "../../../src/shading/chunk.js";
import { definition } from "../effectsFeature.js";
import fragment from "./fragment.glsl.js";
import vertex from "./vertex.glsl.js";

function sourceOf(chunk: ShaderChunk, wgsl: boolean): string {
  const source = [...includesOf([chunk]), chunk].map((each) => each[wgsl ? "wgsl" : "glsl"]).join("\n");
  const declarations = bindingsOfPlugin(definition).map(({ name, parameter: { texture, uniform } }) => {
    if (texture) return textureCode(name, texture, source, chunk === vertex, wgsl);
    return wgsl ? `uniform ${name}: ${uniform}f;` : `uniform ${uniform} ${name};`;
  });
  return [...declarations, source].join("\n");
}

/**
 * The dissolve and the fade, for Babylon's shadow, depth and glow shaders.
 * @param uvSet that of the dissolve texture, counted from 1, or 0 without one
 */
export function passCodeOf(isBatch: boolean, uvSet: number, wgsl: boolean): PassCode {
  const bindings = bindingsOfPlugin(definition);
  return {
    name: "effects",
    defines: [...(isBatch ? ["EFFECTS_TABLE"] : []), ...(uvSet ? ["EFFECTS_DISSOLVE_TEXTURE"] : [])],
    uniforms: bindings.flatMap(({ uniforms }) => uniforms.map(({ name }) => name)),
    samplers: bindings.flatMap(({ parameter, sampler }) => (parameter.texture ? sampler : [])),
    uvSet,
    vertex: sourceOf(vertex, wgsl),
    fragment: sourceOf(fragment, wgsl),
  };
}
