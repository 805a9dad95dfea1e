import type { Type } from "./types.js";

interface Declared {
  /** Its name in the finished GLSL, and in WGSL unless that reaches it in another way. */
  readonly output: string;
  readonly line: number;
  /** The branch of an #if in which it was declared, or "". */
  readonly branch: string;
}

export interface Variable extends Declared {
  readonly kind: "variable";
  readonly type: Type;
  readonly wgsl: string;
  /** All the branches that declare it. */
  readonly branches: readonly string[];
  /** Its WGSL outside functions, where that differs. */
  readonly atTopLevel?: string;
  /** What it is, such as "a constant", if it cannot be assigned to. */
  readonly readOnlyAs?: string;
  readonly isConstant?: boolean;
  readonly number?: number;
  isWritten?: boolean;
}

export interface Struct extends Declared {
  readonly kind: "struct";
  readonly fields: ReadonlyMap<string, { readonly type: Type; readonly output: string }>;
}

export interface FunctionParameter {
  readonly type: Type;
  readonly direction: "in" | "out" | "inout";
}

export interface Overload {
  readonly name: string;
  readonly output: string;
  readonly wgsl: string;
  readonly result: Type;
  readonly parameters: readonly FunctionParameter[];
  line: number;
  /** The branches in which it has a body. */
  readonly bodies: string[];
  /** What its body calls, with the line of a call. */
  readonly calls: Map<Overload, number>;
}

export interface Functions extends Declared {
  readonly kind: "functions";
  readonly overloads: Overload[];
}

export type Named = Variable | Struct | Functions;

/** The names of one block or file. */
export class Scope {
  readonly names = new Map<string, Named>();
  /** The output names in use. Renaming could otherwise give two names the same one. */
  readonly outputs = new Set<string>();
}

/** Whether code in one branch is always compiled when code in the other is. */
export const areCompiledTogether = (a: string, b: string): boolean => a.startsWith(b) || b.startsWith(a);

export const describeCall = (name: string, values: readonly { type: Type }[]): string =>
  `${name}(${values.map(({ type }) => type).join(", ")})`;
