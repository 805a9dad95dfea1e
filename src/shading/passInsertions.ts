// Places in Babylon's shaders for passes that draw something other than the mesh's own triangles or colours.
import type { Defines } from "../parameters/shaderBinding.js";
import type { Insertion } from "./anchors.js";

/** The attributes that `vertexLoopInsertions` replaces: kind, components, and the condition for Babylon to declare it. */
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

/**
 * Under `define`, runs Babylon's vertex shader `count` times as far as the `displace` hooks, each time on another
 * vertex of the mesh, and finishes only the last run. A shader thus sees a vertex's neighbours fully deformed.
 * @param select a function `float (float vertexId, float run)` that chooses the vertex and gives its index in the mesh
 * @param read a function `vec4 (float)` that gives an attribute of that vertex, numbered as in `pulledAttributes`
 */
export function vertexLoopInsertions(
  define: string,
  count: number,
  select: string,
  read: string,
  wgsl: boolean,
): Insertion[] {
  // WGSL's inputs are a private copy. GLSL's are read-only, but a local of the same name hides them.
  const attributes = pulledAttributes.map(([kind, size, condition], index) => {
    const target = wgsl ? `vertexInputs.${kind}` : `vec${size} ${kind}`;
    const code = `${target}=${read}(${index}.).${"xyzw".slice(0, size)};\n`;
    return index ? `#if ${condition}\n${code}#endif\n` : code;
  });
  const begin = wgsl
    ? `for(var cmRun=0;cmRun<${count};cmRun++){vertexInputs.vertexIndex=u32(${select}(f32(input.vertexIndex),f32(cmRun)));`
    : `for(int cmRun=0;cmRun<${count};cmRun++){int cmPulled=int(${select}(float(gl_VertexID),float(cmRun)));\n#define gl_VertexID cmPulled`;
  const insert = (anchor: string, code: string) => ({
    file: "pbrVertexShader",
    anchor: `CUSTOM_VERTEX_${anchor}`,
    code: `#ifdef ${define}\n${code}\n#endif`,
  });
  return [
    insert("MAIN_BEGIN", `${begin}\n${attributes.join("")}`),
    insert("UPDATE_WORLDPOS", `if(cmRun<${count - 1}){continue;}`),
    insert("MAIN_END", "}"),
  ];
}

/** Under `define`, copies the number of the hardware instance to a global float before any hook runs. */
export const instanceNumberInsertion = (define: string, variable: string, wgsl: boolean): Insertion => ({
  file: "pbrVertexShader",
  anchor: "CUSTOM_VERTEX_MAIN_BEGIN",
  code: `#ifdef ${define}\n${variable}=${wgsl ? "f32(vertexInputs.instanceIndex)" : "float(gl_InstanceID)"};\n#endif`,
});

/**
 * Code that, under `define`, replaces the colour just written by `rework(color, worldPosition, worldNormal)`.
 * The normal is zero when the mesh has none.
 */
export function reworkOutput(define: string, rework: string, wgsl: boolean): string {
  const [output, input] = wgsl ? ["fragmentOutputs.color", "fragmentInputs."] : ["gl_FragColor", ""];
  const call = (normal: string) => `${output}=${rework}(${output},${input}vPositionW,${normal});`;
  return `\n#ifdef ${define}\n#ifdef NORMAL\n${call(`${input}vNormalW`)}\n#else\n${call("vec3(0.)")}\n#endif\n#endif\n`;
}

/** Runs code once the fragment shader has written its colour. It must come before `flatColorInsertions`. */
export const afterOutputInsertion = (code: string): Insertion => ({
  file: "pbrPixelShader",
  anchor: "CUSTOM_FRAGMENT_MAIN_END",
  code,
});

/** For a pass into a target of its own, which has none of the attachments that the scene's pass may have. */
export function dropSceneOutputs(defines: Defines): void {
  for (const name in defines) if (/^PREPASS/.test(name) && defines[name] === true) defines[name] = false;
  defines.ORDER_INDEPENDENT_TRANSPARENCY = defines.PREMULTIPLYALPHA = false;
  defines.SCENE_MRT_COUNT = 0;
}
