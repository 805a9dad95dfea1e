import { wrap } from "./arithmetic.js";
import type { Reader } from "./reader.js";
import type { Variable } from "./symbols.js";
import { elementsOf, isScalar, isVector, rowsOf, scalarOf, vectorOf, wgslType, type Type } from "./types.js";

/** Something that can be assigned to. */
export interface Place {
  readonly variable: Variable;
  readonly name: string;
  /** Its WGSL, without `swizzle`. */
  readonly base: string;
  /** Several components of a vector, from "xyzw". WGSL assigns them only one at a time. */
  readonly swizzle?: string;
}

/** A checked expression. */
export interface Value {
  readonly type: Type;
  readonly wgsl: string;
  /** The outermost operator of `wgsl`, if it is not within parentheses. */
  readonly operator?: string;
  readonly isConstant?: boolean;
  /** A scalar's value, if it is known. */
  readonly number?: number;
  /** It calls a function that is not built in, which may be costly or have effects. */
  readonly hasCalls?: boolean;
  readonly place?: Place;
  /** A statement that is needed only if the value is used. */
  readonly setUp?: string;
}

/** A value that is computed from others and has no effects of its own. */
export const derive = (type: Type, wgsl: string, from: readonly Value[], operator?: string): Value => ({
  type,
  wgsl,
  operator,
  isConstant: from.every(({ isConstant }) => isConstant),
  hasCalls: from.some(({ hasCalls }) => hasCalls),
});

export const call = (type: Type, name: string, values: readonly Value[]): Value =>
  derive(type, `${name}(${values.map(({ wgsl }) => wgsl).join(", ")})`, values);

export const build = (type: Type, values: readonly Value[]): Value => call(type, wgslType(type), values);

export function literal(type: Type, value: number): Value {
  const number = wrap(value, type);
  const digits = type === "float" && /^-?\d+$/.test(`${number}`) ? `${number}.0` : `${number}`;
  // The least int has no literal, since its magnitude is not an int.
  const wgsl = type === "bool" ? `${!!number}` : digits === `${-(2 ** 31)}` ? `i32(${digits})` : digits + type[0];
  return { type, wgsl, number, isConstant: true, operator: number < 0 ? "sign" : undefined };
}

/** The WGSL of a value, fit to stand beside any operator. */
export const enclosed = ({ wgsl, operator }: Value): string => (operator ? `(${wgsl})` : wgsl);

/** Evaluates a value now, into a name. */
export function hold(reader: Reader, value: Value, at = reader.statements.length): Value {
  const name = reader.temporary();
  reader.statements.splice(at, 0, `let ${name} = ${value.wgsl};`);
  return { type: value.type, wgsl: name, place: value.place };
}

/** A value that can be mentioned several times. A long constant is held too, except where there are no statements. */
export const reusable = (reader: Reader, value: Value): Value =>
  /^[\w.]+$/.test(value.wgsl) || (value.isConstant && value.wgsl.length < 10_000) ? value : hold(reader, value);

/** Keeps operands in their order: where a later one adds statements, the earlier ones are evaluated before those. */
export class Operands {
  private readonly read: [value: Value, end: number][] = [];

  constructor(private readonly reader: Reader) {}

  add(value: Value): this {
    this.read.push([value, this.reader.statements.length]);
    return this;
  }

  finish(): Value[] {
    const { reader } = this;
    const end = reader.statements.length;
    let added = 0;
    return this.read.map(([value, at]) => (at === end || value.isConstant ? value : hold(reader, value, at + added++)));
  }
}

export const swizzle = (value: Value, letters: string): Value =>
  derive(vectorOf(scalarOf(value.type), letters.length), `${enclosed(value)}.${letters}`, [value]);

/** The components of a vector, the columns of a matrix, the elements of an array or the fields of a struct. */
export function partsOf(reader: Reader, whole: Value): Value[] {
  const value = reusable(reader, whole);
  const elements = elementsOf(value.type);
  if (!elements) {
    const fields = [...reader.structs.get(value.type)!.fields.values()];
    return fields.map(({ type, output }) => derive(type, `${enclosed(value)}.${output}`, [value]));
  }
  return Array.from({ length: elements.count }, (_, index) =>
    isVector(value.type)
      ? swizzle(value, "xyzw"[index])
      : derive(elements.type, `${enclosed(value)}[${index}]`, [value]),
  );
}

/** A scalar or vector with components of another type. */
export function convert(value: Value, scalar: Type): Value {
  if (scalarOf(value.type) === scalar) return value;
  if (value.number !== undefined) return literal(scalar, value.number);
  return build(vectorOf(scalar, rowsOf(value.type)), [value]);
}

/** A scalar repeated to the size of `like`. A vector stays as it is. */
export const widen = (value: Value, like: Type): Value =>
  isScalar(value.type) && !isScalar(like) ? build(vectorOf(value.type, rowsOf(like)), [value]) : value;

/** Refuses a value of another type. GLSL ES converts nothing by itself. */
export function requireType(reader: Reader, value: Value, type: Type, subject: string): Value {
  if (value.type === type) return value;
  const isWholeNumber = type === "float" && value.number !== undefined && value.type === "int";
  const remedy = isWholeNumber
    ? ` Write ${value.number}.0.`
    : scalarOf(value.type) && scalarOf(type) && ` Use ${type}(…).`;
  return reader.fail(`${subject} must be ${type}, not ${value.type}.${remedy}`);
}

/** Adds the statements that assign to `target`. */
export function store(reader: Reader, target: Value, value: Value, operator = "="): void {
  const { place } = target;
  if (!place) reader.fail("only a variable, or a part of one with no component twice, can be assigned to.");
  if (place.variable.readOnlyAs) reader.fail(`"${place.name}" is ${place.variable.readOnlyAs}, and cannot be changed.`);
  place.variable.isWritten = true;
  reader.written.add(place.base);
  if (!place.swizzle) return reader.emit(`${place.base} ${operator} ${value.wgsl};`);
  const { wgsl } = hold(reader, value);
  reader.emit(
    [...place.swizzle].map((letter, index) => `${place.base}.${letter} ${operator} ${wgsl}.${"xyzw"[index]};`),
  );
}

/** Evaluates a value for its effects alone. */
export function dropValue(reader: Reader, { type, wgsl, hasCalls, setUp }: Value): void {
  if (setUp) reader.statements.splice(reader.statements.lastIndexOf(setUp), 1);
  if (hasCalls) reader.emit(type === "void" ? `${wgsl};` : `_ = ${wgsl};`);
}
