import type { Reader } from "./reader.js";
import { describeCall } from "./symbols.js";
import { columnsOf, elementsOf, isBasic, isMatrix, isScalar, rowsOf, scalarOf, vectorOf, type Type } from "./types.js";
import { build, convert, literal, partsOf, requireType, reusable, swizzle, type Value } from "./values.js";

const sizeOf = (type: Type) => rowsOf(type) * columnsOf(type);

/** The first `count` components of a scalar or vector. */
const leading = (value: Value, count: number) =>
  rowsOf(value.type) > count ? swizzle(value, "xyzw".slice(0, count)) : value;

/** A matrix from a scalar on its diagonal, or from another matrix with the identity's entries where that has none. */
function resizeMatrix(reader: Reader, type: Type, source: Value): Value {
  const rows = rowsOf(type);
  const given = isMatrix(source.type) ? partsOf(reader, source) : [];
  const diagonal = given.length ? literal("float", 1) : reusable(reader, convert(source, "float"));
  const columns = Array.from({ length: columnsOf(type) }, (_, column) => {
    const parts = given[column] ? [leading(given[column], rows)] : [];
    for (let row = parts.length && rowsOf(source.type); row < rows; row++) {
      parts.push(row === column ? diagonal : literal("float", 0));
    }
    return parts.length > 1 ? build(vectorOf("float", rows), parts) : parts[0];
  });
  return build(type, columns);
}

/** GLSL ES 3.00, sections 5.4.1 and 5.4.2. */
function constructBasic(reader: Reader, type: Type, values: Value[]): Value {
  const fail = (problem: string) => reader.fail(`${describeCall(type, values)} ${problem}.`);
  if (!values.length || !values.every((value) => isBasic(value.type))) fail("needs numbers, vectors or a matrix");
  const scalar = scalarOf(type);
  const [first] = values;
  if (values.length === 1) {
    if (first.type === type) return { ...first, place: undefined };
    if (isMatrix(type) && (isScalar(first.type) || isMatrix(first.type))) return resizeMatrix(reader, type, first);
    if (isScalar(first.type)) return isScalar(type) ? convert(first, scalar) : build(type, [convert(first, scalar)]);
  }
  const size = sizeOf(type);
  const given = values.reduce((sum, value) => sum + sizeOf(value.type), 0);
  if (given < size) fail(`has ${given} components, and needs ${size}`);
  if (given - sizeOf(values[values.length - 1].type) >= size) fail("has too many arguments");
  if (isMatrix(type) && values.some((value) => isMatrix(value.type))) fail("takes a matrix only by itself");

  let missing = size;
  const parts: Value[] = [];
  for (const value of values.flatMap((value) => (isMatrix(value.type) ? partsOf(reader, value) : value))) {
    if (missing > 0) parts.push(convert(leading(value, missing), scalar));
    missing -= rowsOf(value.type);
  }
  if (parts[0].type === type) return parts[0];
  // WGSL builds a matrix from columns or from scalars, and from no mixture.
  if (!isMatrix(type) || parts.every((part) => rowsOf(part.type) === rowsOf(type))) return build(type, parts);
  const scalars = parts.flatMap((part) => (isScalar(part.type) ? part : partsOf(reader, part)));
  return build(type, scalars);
}

/** @param written may be an array without its size, such as `float[]` */
export function construct(reader: Reader, written: Type, values: Value[]): Value {
  if (isBasic(written)) return constructBasic(reader, written, values);
  const type = written.replace("[]", `[${values.length}]`);
  const elements = elementsOf(type);
  const fields = [...(reader.structs.get(type)?.fields.values() ?? [])];
  const count = elements?.count ?? fields.length;
  if (!count || values.length !== count)
    reader.fail(`${written}(…) needs ${count || "some"} values, not ${values.length}.`);
  values.forEach((value, at) =>
    requireType(reader, value, (elements ?? fields[at]).type, `value ${at + 1} of ${type}`),
  );
  return build(type, values);
}
