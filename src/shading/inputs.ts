// What a plugin can ask for beyond the hooks' structs, by listing it in its definition's `inputs`. inputs.glsl and
// inputs.vertex.glsl declare and describe the variables.
import * as text from "../babylon/shaderText/inputs.js";
import type { InputText } from "../babylon/shaderText/insertion.js";

/** Something of Babylon's shaders that the hooks do not offer. A shader holds it once, however many plugins ask. */
export interface ShaderInput {
  readonly name: string;
  /** The define under which it is provided. By default, that of the plugin that asks. */
  readonly define?: string;
  readonly text: InputText;
}

/** Asks for an input only in the variants that have a define. */
export const under = (define: string, input: ShaderInput): ShaderInput => ({ ...input, define });

/** `cmRoughness`. */
export const roughness: ShaderInput = { name: "roughness", text: text.roughness };
/** `cmAlbedoUv`. */
export const albedoUv: ShaderInput = { name: "albedoUv", text: text.albedoUv };
/** `cmAlbedoTexel`. */
export const albedoTexel: ShaderInput = { name: "albedoTexel", text: text.albedoTexel };
/** `cmAlbedoLevel()`. */
export const albedoLevels: ShaderInput = { name: "albedoLevels", text: text.albedoLevels };
/** `cmAmbientRadiance()` of radiance.glsl. */
export const radiance: ShaderInput = { name: "radiance", text: text.radiance };
/** `cmPixel`. */
export const pixel: ShaderInput = { name: "pixel", text: text.pixel };
/** `cmShadowShift`. */
export const shadowShift: ShaderInput = { name: "shadowShift", text: text.shadowShift };

/** `cmRestPosition` and `cmRestNormal`. */
export const restPose: ShaderInput = { name: "restPose", text: text.restPose };
/** `cmVertexIndex`. */
export const vertexIndex: ShaderInput = { name: "vertexIndex", text: text.vertexIndex };
/** `cmInstanceIndex`. */
export const instanceIndex: ShaderInput = { name: "instanceIndex", text: text.instanceIndex };
/** `cmInstanceColor`. */
export const instanceColor: ShaderInput = { name: "instanceColor", text: text.instanceColor };
/** `cmBones`, `cmBoneWeights` and `cmMeshWorld`. */
export const bones: ShaderInput = { name: "bones", text: text.bones };
/** `cmShadowStep`. */
export const shadowStep: ShaderInput = { name: "shadowStep", text: text.shadowStep };

/** Has PBR's own maps use the UVs that the `deform` hooks leave in `cmVertex`. */
export const deformedUvs: ShaderInput = { name: "deformedUvs", text: text.deformedUvs };
/** Encodes the output by the sRGB curve wherever the albedo was decoded by it. */
export const srgbOutput: ShaderInput = { name: "srgbOutput", text: text.srgbOutput };
/** Lets a ShadowDepthWrapper cast the material's shadows on WebGPU. */
export const shadowWrapper: ShaderInput = { name: "shadowWrapper", text: text.shadowWrapper };
