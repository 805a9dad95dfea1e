import {
  albedoTexel,
  albedoUv,
  deformedUvs,
  instanceColor,
  radiance,
  restPose,
  roughness,
} from "../../src/shading/inputs.js";

/** The inputs that a user's plugin can ask for, each with the names that it gives to the GLSL. */
export const offeredInputs = {
  roughness: { input: roughness, names: ["cmRoughness"] },
  albedoUv: { input: albedoUv, names: ["cmAlbedoUv"] },
  albedoTexel: { input: albedoTexel, names: ["cmAlbedoTexel", "cmDecodeAlbedo"] },
  radiance: { input: radiance, names: ["cmAmbientRadiance"] },
  restPose: { input: restPose, names: ["cmRestPosition", "cmRestNormal"] },
  instanceColor: { input: instanceColor, names: ["cmInstanceColor"] },
  deformedUvs: { input: deformedUvs, names: [] as string[] },
};

/** Something of Babylon's shaders that a plugin can ask for beyond the hooks' structs. */
export type InputName = keyof typeof offeredInputs;

export const inputNames = /* @__PURE__ */ Object.keys(offeredInputs) as InputName[];
