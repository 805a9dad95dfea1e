/** A type as GLSL spells it: `float`, `ivec3`, `mat3`, `mat2x4`, a struct's name, or any of those with `[4]`. */
export type Type = string;

const letters: Record<string, string> = { float: "", int: "i", uint: "u", bool: "b" };
const scalars: Record<string, string> = { i: "int", u: "uint", b: "bool" };
const wgslScalars: Record<string, string> = { float: "f32", int: "i32", uint: "u32", bool: "bool" };

export const isScalar = (type: Type): boolean => /^(float|int|uint|bool)$/.test(type);
export const isVector = (type: Type): boolean => /^[iub]?vec[234]$/.test(type);
export const isMatrix = (type: Type): boolean => /^mat[234](x[234])?$/.test(type);
export const isBasic = (type: Type): boolean => isScalar(type) || isVector(type) || isMatrix(type);

/** The type of the components of a scalar, vector or matrix, and "" for other types. */
export const scalarOf = (type: Type): Type =>
  isScalar(type) ? type : isBasic(type) ? (scalars[type[0]] ?? "float") : "";

export const isInteger = (type: Type): boolean => scalarOf(type).endsWith("int");
export const isNumeric = (type: Type): boolean => isBasic(type) && scalarOf(type) !== "bool";

export const vectorOf = (scalar: Type, size: number): Type => (size > 1 ? `${letters[scalar]}vec${size}` : scalar);
export const matrixOf = (columns: number, rows: number): Type => `mat${columns}${rows === columns ? "" : `x${rows}`}`;

/** The components of a scalar or vector, or of one column of a matrix. */
export const rowsOf = (type: Type): number => (isScalar(type) ? 1 : Number(type.at(-1)));
export const columnsOf = (type: Type): number => (isMatrix(type) ? Number(type[3]) : 1);

/** What indexing gives, and how many there are. Undefined for a type that cannot be indexed. */
export function elementsOf(type: Type): { type: Type; count: number } | undefined {
  const [, element, count] = /^(.+)\[(\d+)]$/.exec(type) ?? [];
  if (element) return { type: element, count: Number(count) };
  if (isMatrix(type)) return { type: vectorOf("float", rowsOf(type)), count: columnsOf(type) };
  return isVector(type) ? { type: scalarOf(type), count: rowsOf(type) } : undefined;
}

export const isArray = (type: Type): boolean => type.endsWith("]");

export function wgslType(type: Type): string {
  if (isScalar(type)) return wgslScalars[type];
  if (isMatrix(type)) return `mat${columnsOf(type)}x${rowsOf(type)}f`;
  const elements = elementsOf(type);
  if (!elements) return type;
  if (isArray(type)) return `array<${wgslType(elements.type)}, ${elements.count}>`;
  return `vec${elements.count}${elements.type === "bool" ? "<bool>" : elements.type[0]}`;
}
