import { byColumn, infix } from "./operators.js";
import type { Reader } from "./reader.js";
import { columnsOf, isMatrix, matrixOf, rowsOf } from "./types.js";
import { build, call, derive, hold, partsOf, reusable, type Value } from "./values.js";

export const matrixFunctions = ["matrixCompMult", "outerProduct", "transpose", "determinant", "inverse"];

/** The adjugate over the determinant (Lengyel 2016, "Foundations of Game Engine Development", volume 1, section 1.7.5). */
function invert(reader: Reader, value: Value): Value {
  const matrix = reusable(reader, value);
  const [a, b, c, d] = partsOf(reader, matrix).map(({ wgsl }) => wgsl);
  const name = (wgsl: string) => (matrix.isConstant ? `(${wgsl})` : hold(reader, { type: "vec3", wgsl }).wgsl);
  let adjugate = `mat2x2f(${b}.y, -${a}.y, -${b}.x, ${a}.x)`;
  if (d) {
    const [s, t] = [name(`cross(${a}.xyz, ${b}.xyz)`), name(`cross(${c}.xyz, ${d}.xyz)`)];
    const [u, v] = [name(`${a}.xyz * ${b}.w - ${b}.xyz * ${a}.w`), name(`${c}.xyz * ${d}.w - ${d}.xyz * ${c}.w`)];
    const rows = [
      `vec4f(cross(${b}.xyz, ${v}) + ${t} * ${b}.w, -dot(${b}.xyz, ${t}))`,
      `vec4f(cross(${v}, ${a}.xyz) - ${t} * ${a}.w, dot(${a}.xyz, ${t}))`,
      `vec4f(cross(${d}.xyz, ${u}) + ${s} * ${d}.w, -dot(${d}.xyz, ${s}))`,
      `vec4f(cross(${u}, ${c}.xyz) - ${s} * ${c}.w, dot(${c}.xyz, ${s}))`,
    ];
    adjugate = `transpose(mat4x4f(${rows.join(", ")}))`;
  } else if (c) adjugate = `transpose(mat3x3f(cross(${b}, ${c}), cross(${c}, ${a}), cross(${a}, ${b})))`;
  return derive(value.type, `${adjugate} * (1.0f / determinant(${matrix.wgsl}))`, [matrix], "*");
}

/** GLSL ES 3.00, section 8.6. Undefined if the function does not take these values. */
export function callMatrixFunction(reader: Reader, name: string, values: Value[]): Value | undefined {
  if (values.length !== (name === "matrixCompMult" || name === "outerProduct" ? 2 : 1)) return undefined;
  const [a, b] = values;
  if (name === "outerProduct") {
    if (!values.every(({ type }) => /^vec\d$/.test(type))) return undefined;
    const column = reusable(reader, a);
    const columns = partsOf(reader, b).map((factor) => infix(a.type, column, "*", factor));
    return build(matrixOf(rowsOf(b.type), rowsOf(a.type)), columns);
  }
  if (!isMatrix(a.type)) return undefined;
  if (b) return a.type === b.type ? byColumn(reader, a.type, a, "*", b) : undefined;
  if (name === "transpose") return call(matrixOf(rowsOf(a.type), columnsOf(a.type)), name, values);
  if (rowsOf(a.type) !== columnsOf(a.type)) return undefined;
  return name === "inverse" ? invert(reader, a) : call("float", name, values);
}
