import type { Insertion } from "./anchors.js";

/**
 * Under `define`, splits the vertex's index into groups, in integers, which stay exact past 2²⁴.
 * @param variable a vec2 global that receives the group and the place within it
 * @param size a float uniform: the vertices in a group
 */
export function vertexGroupInsertion(define: string, variable: string, size: string, wgsl: boolean): Insertion {
  const [index, count, float] = wgsl
    ? ["vertexInputs.vertexIndex", `u32(uniforms.${size})`, "f32"]
    : ["gl_VertexID", `int(${size})`, "float"];
  const code = `#ifdef ${define}\n${variable}=vec2(${float}(${index}/${count}),${float}(${index}%${count}));\n#endif`;
  return { file: "pbrVertexShader", anchor: "CUSTOM_VERTEX_MAIN_BEGIN", code };
}
