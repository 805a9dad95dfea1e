// Inputs for passes that draw something other than the mesh's own triangles or colours. Each takes the names of GLSL
// functions that the feature defines.
import * as text from "../babylon/shaderText/passInputs.js";
import type { ShaderInput } from "./inputs.js";

/** The kinds of attribute that `pulledVertices` asks for, in the order of their numbers. */
export const pulledKinds: readonly string[] = /* @__PURE__ */ text.pulledAttributes.map(([kind]) => kind);

/**
 * Has every copy of a vertex in a RepeatedGeometry read the morphs of the original.
 * @param count `float ()`: the number of vertices in one copy
 */
export const repeatedVertices = (count: string): ShaderInput => ({
  name: "repeatedVertices",
  text: text.repeatedVertices(count),
});

/**
 * Runs the vertex shader `count` times as far as the `displace` hooks, each time on another vertex of the mesh, and
 * finishes only the last run. A shader thus sees a vertex's neighbours fully deformed.
 * @param select `float (float vertexId, float run)`: chooses the vertex and gives its index in the mesh
 * @param read `vec4 (float)`: gives an attribute of that vertex, numbered as in `pulledKinds`
 */
export const pulledVertices = (count: number, select: string, read: string): ShaderInput => ({
  name: "pulledVertices",
  text: text.pulledVertices(count, select, read),
});

/**
 * Changes the colour once it is written.
 * @param rework `vec4 (vec4 color, vec3 worldPosition, vec3 worldNormal)`. The normal is zero if the mesh has none
 */
export const reworkedOutput = (rework: string): ShaderInput => ({
  name: "reworkedOutput",
  text: text.reworkedOutput(rework),
});

/**
 * Replaces the whole fragment shader. With the stock code compiled out, the shader compiles several times faster.
 * List it last.
 * @param color `vec3 ()`: the colour as it is to be written
 * @param rework as for `reworkedOutput`
 */
export const flatOutput = (color: string, rework: string): ShaderInput => ({
  name: "flatOutput",
  text: text.flatOutput(color, rework),
});
