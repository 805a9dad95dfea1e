// Runs in the test page. Has WebGL2 report lower limits, and log an error for whatever a device with them would refuse.
import { wrap } from "./wrap.js";

/** Vectors and components by GLSL type. Other types are scalars. */
function shapeOf(type) {
  const [, kind, size] = /(vec|mat)(\d)/.exec(type) ?? [];
  return { rows: kind === "mat" ? +size : 1, columns: +(size ?? 1) };
}

/** How many vectors some variables fill. GLSL ES 3.00 packs the widest first, and scalars into the gaps that are left. */
function countVectors(variables) {
  const rowsByWidth = [0, 0, 0, 0, 0];
  for (const { type, length } of variables) rowsByWidth[shapeOf(type).columns] += shapeOf(type).rows * length;
  const [, scalars, twos, threes, fours] = rowsByWidth;
  return fours + threes + Math.ceil((2 * twos + Math.max(scalars - threes, 0)) / 4);
}

/** The variables with a qualifier that a shader declares and names again. */
function usedIn(source, qualifier) {
  const pattern = new RegExp(`(?<![(,]\\s*)\\b${qualifier} +(?:\\w+p +)?(\\w+) +(\\w+)(?:\\[(\\w+)\\])? *;`, "g");
  const valueOf = (word) => Number(word) || Number(new RegExp(`#define ${word} (\\d+)`).exec(source)[1]);
  return [...source.matchAll(pattern)]
    .map(([, type, name, length = "1"]) => ({ type, name, length: valueOf(length) }))
    .filter(({ name }) => source.split(new RegExp(`\\b${name}\\b`)).length > 2);
}

/** What a linked program needs, by the name of the limit. */
function needsOf(gl, program) {
  const list = (count, read) => Array.from({ length: gl.getProgramParameter(program, count) }, (_, at) => read(at));
  const active = new Set(list(gl.ACTIVE_UNIFORMS, (at) => gl.getActiveUniform(program, at).name.replace("[0]", "")));
  const blocks = (stage) =>
    list(gl.ACTIVE_UNIFORM_BLOCKS, (at) => gl.getActiveUniformBlockParameter(program, at, stage));
  const [vertex, fragment] = gl.getAttachedShaders(program).map((shader) => gl.getShaderSource(shader));
  const uniforms = (source, areSamplers) =>
    usedIn(source, "uniform").filter(({ name, type }) => active.has(name) && type.includes("sampler") === areSamplers);
  return {
    MAX_VERTEX_ATTRIBS: usedIn(vertex, "in").reduce((sum, { type }) => sum + shapeOf(type).rows, 0),
    MAX_VARYING_VECTORS: countVectors(usedIn(fragment, "in")),
    MAX_VERTEX_UNIFORM_VECTORS: countVectors(uniforms(vertex, false)),
    MAX_FRAGMENT_UNIFORM_VECTORS: countVectors(uniforms(fragment, false)),
    MAX_VERTEX_TEXTURE_IMAGE_UNITS: uniforms(vertex, true).length,
    MAX_TEXTURE_IMAGE_UNITS: uniforms(fragment, true).length,
    MAX_VERTEX_UNIFORM_BLOCKS: blocks(gl.UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER).filter(Boolean).length,
    MAX_FRAGMENT_UNIFORM_BLOCKS: blocks(gl.UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER).filter(Boolean).length,
  };
}

/** The most that anything has needed so far, by the name of the limit. */
export const peaks = {};

/** @param limits by the names of their GL constants */
export function imposeLimits(limits) {
  const GL = WebGL2RenderingContext;
  const byConstant = new Map(Object.entries(limits).map(([name, value]) => [GL[name], value]));
  wrap("getParameter", (call, [name]) => byConstant.get(name) ?? call());

  function check(what, name, need) {
    peaks[name] = Math.max(peaks[name] ?? 0, need);
    if (need > limits[name]) console.error(`${what} needs ${need}, and ${name} is ${limits[name]}.`);
  }
  wrap("linkProgram", (call, [program], gl) => {
    call();
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return;
    for (const [name, need] of Object.entries(needsOf(gl, program))) check("A program", name, need);
  });
  for (const method of ["texImage2D", "texStorage2D", "texImage3D", "texStorage3D"]) {
    wrap(method, (call, [target, , , ...rest]) => {
      // The short form of texImage2D ends in an image.
      const { width, height, depth } = rest[2]?.width ? rest[2] : { width: rest[0], height: rest[1], depth: rest[2] };
      if (target === GL.TEXTURE_3D) check("A texture", "MAX_3D_TEXTURE_SIZE", Math.max(width, height, depth));
      else check("A texture", "MAX_TEXTURE_SIZE", Math.max(width, height));
      if (target === GL.TEXTURE_2D_ARRAY) check("A texture", "MAX_ARRAY_TEXTURE_LAYERS", depth);
      call();
    });
  }
}

/** Direct3D has no vertex format of three 8- or 16-bit numbers, so browsers on Windows convert them on the CPU. */
export function refuseConvertedAttributes() {
  const GL = WebGL2RenderingContext;
  for (const method of ["vertexAttribPointer", "vertexAttribIPointer"]) {
    wrap(method, (call, [, size, type]) => {
      if (size === 3 && ![GL.FLOAT, GL.INT, GL.UNSIGNED_INT].includes(type))
        console.error("An attribute has three components of under 32 bits, which Windows converts on the CPU.");
      call();
    });
  }
}
