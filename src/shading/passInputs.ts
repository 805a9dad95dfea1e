// Values of Babylon's shaders that the hooks do not offer, for passes that draw a RepeatedGeometry.
import type { Insertion } from "./anchors.js";

/**
 * Under `define`, fills the variables of passInputs.vertex.glsl and passInputs.glsl, which the feature must include,
 * and has every copy of a vertex read the morphs of the original.
 * @param vertexCount a float uniform: the number of vertices in one copy
 */
export function passInputInsertions(define: string, vertexCount: string, wgsl: boolean): Insertion[] {
  const [inputs, uniforms, float, int, vertex] = wgsl
    ? ["vertexInputs.", "uniforms.", "f32", "u32", "vertexInputs.vertexIndex"]
    : ["", "", "float", "int", "gl_VertexID"];
  const count = `${int}(${uniforms}${vertexCount})`;
  const guard = (code: string) => `\n#ifdef ${define}\n${code}\n#endif\n`;
  const rest = `cmRestPosition=${inputs}position;cmRestNormal=vec3(0.);\n#ifdef NORMAL\ncmRestNormal=${inputs}normal;\n#endif`;
  return [
    {
      file: "pbrVertexShader",
      anchor: "CUSTOM_VERTEX_MAIN_BEGIN",
      code: guard(`cmCopy=${float}(${vertex}/${count});${rest}`),
    },
    {
      file: "morphTargetsVertex",
      anchor: "morphTargetTextureInfo.x;",
      code: `morphTargetTextureInfo.x*1.;${guard(`vertexID=${uniforms}morphTargetTextureInfo.x*${float}(${vertex}%${count});`)}`,
    },
    {
      file: "pbrPixelShader",
      anchor: "=reflectivityOut.roughness;",
      code: `= reflectivityOut.roughness;${guard("cmRoughness=roughness;")}`,
    },
  ];
}
