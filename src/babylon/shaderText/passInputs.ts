// The text behind src/shading/passInputs.ts.
import { lateDiscard } from "./hooks.js";
import { defined, inFragment, inVertex, when, type InputText } from "./insertion.js";

export const repeatedVertices =
  (count: string): InputText =>
  (condition, wgsl) => {
    const [float, int, vertex] = wgsl ? ["f32", "u32", "vertexInputs.vertexIndex"] : ["float", "int", "gl_VertexID"];
    const original = `vertexID=${wgsl ? "uniforms." : ""}morphTargetTextureInfo.x*${float}(${vertex}%${int}(${count}()));`;
    return [
      {
        file: "morphTargetsVertex",
        anchor: "morphTargetTextureInfo.x;",
        code: `morphTargetTextureInfo.x*1.;${when(condition, original)}`,
      },
    ];
  };

/** The attributes that `pulledVertices` replaces: kind, components, and the condition for Babylon to declare it. */
export const pulledAttributes = [
  ["position", 3, "1"],
  ["normal", 3, "defined(NORMAL)"],
  ["uv", 2, "defined(UV1)"],
  ["uv2", 2, "defined(UV2)"],
  ["color", 4, "defined(VERTEXCOLOR) || defined(CM_VERTEX_COLOR)"],
  ["matricesIndices", 4, "NUM_BONE_INFLUENCERS>0"],
  ["matricesWeights", 4, "NUM_BONE_INFLUENCERS>0"],
  ["matricesIndicesExtra", 4, "NUM_BONE_INFLUENCERS>4"],
  ["matricesWeightsExtra", 4, "NUM_BONE_INFLUENCERS>4"],
] as const;

export const pulledVertices =
  (count: number, select: string, read: string): InputText =>
  (condition, wgsl) => {
    // WGSL's inputs are a private copy. GLSL's are read-only, but a local of the same name hides them.
    const attributes = pulledAttributes.map(([kind, size, isDeclared], index) => {
      const target = wgsl ? `vertexInputs.${kind}` : `vec${size} ${kind}`;
      const code = `${target}=${read}(${index}.).${"xyzw".slice(0, size)};`;
      return index ? when(isDeclared, code) : code;
    });
    const begin = wgsl
      ? `for(var cmRun=0;cmRun<${count};cmRun++){vertexInputs.vertexIndex=u32(${select}(f32(input.vertexIndex),f32(cmRun)));`
      : `for(int cmRun=0;cmRun<${count};cmRun++){int cmPulled=int(${select}(float(gl_VertexID),float(cmRun)));\n#define gl_VertexID cmPulled`;
    return [
      inVertex("MAIN_BEGIN", when(condition, `${begin}\n${attributes.join("")}`)),
      inVertex("UPDATE_WORLDPOS", when(condition, `if(cmRun<${count - 1}){continue;}`)),
      inVertex("MAIN_END", when(condition, "}")),
    ];
  };

/** Writes what a function makes of a colour, the world position and the normal. */
function write(name: string, color: (output: string) => string, wgsl: boolean): string {
  const [output, input] = wgsl ? ["fragmentOutputs.color", "fragmentInputs."] : ["gl_FragColor", ""];
  const call = (normal: string) => `${output}=${name}(${color(output)},${input}vPositionW,${normal});`;
  return defined("NORMAL", call(`${input}vNormalW`), call("vec3(0.)")) + lateDiscard(wgsl);
}

export const reworkedOutput =
  (rework: string): InputText =>
  (condition, wgsl) => [
    inFragment(
      "MAIN_END",
      when(
        condition,
        write(rework, (output) => output, wgsl),
      ),
    ),
  ];

/** In WGSL the last hook lies within a condition of Babylon's, so no code may follow this `#endif`. */
export const flatOutput =
  (color: string, rework: string): InputText =>
  (condition, wgsl) => [
    inFragment("MAIN_BEGIN", `#if ${condition}\n${write(rework, () => `vec4(${color}(),1.)`, wgsl)}\n#else`),
    inFragment("MAIN_END", "#endif"),
  ];
