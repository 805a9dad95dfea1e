import { inVertex, when, type InputText } from "./insertion.js";

/** Whether a shader with these defines writes the velocities that motion blur and TAA read. */
export const writesMotionVectors = (defines: Record<string, unknown>): boolean =>
  !!defines.PREPASS && !!(defines.PREPASS_VELOCITY || defines.PREPASS_VELOCITY_LINEAR);

/** Babylon takes a vertex to have had the same object-space position in the last frame. So small a step can use this frame's matrices. */
export const previousShift: InputText = (condition, wgsl) => {
  const [output, scene] = wgsl ? ["vertexOutputs.", "scene."] : ["", ""];
  const code = `${output}vPreviousPosition+=${scene}viewProjection*finalWorld*vec4(cmPreviousShift,0.);`;
  const hasVelocity = "defined(PREPASS_VELOCITY) || defined(PREPASS_VELOCITY_LINEAR)";
  return [inVertex("MAIN_END", when(`${condition} && defined(PREPASS)`, when(hasVelocity, code)))];
};
