import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";

/** Says what is wrong if a WGSL shader passes more values between its stages than the device allows. */
export function describeVaryingOverflow(effect: Effect): string | undefined {
  const inputs = /struct FragmentInputs \{([^}]*)\}/.exec(effect.fragmentSourceCode)?.[1];
  if (!inputs) return undefined;
  // WebGPU, "validating inter-stage interfaces": front_facing takes a slot too.
  const count = inputs.split(/@location|front_facing/).length - 1;
  const limit = (effect.getEngine() as unknown as WebGPUEngine).currentLimits.maxInterStageShaderVariables;
  return count > limit ? `needs ${count} varyings, and the device allows ${limit}` : undefined;
}
