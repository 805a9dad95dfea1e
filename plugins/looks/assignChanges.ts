import type { ParameterSet } from "../../src/parameters/parameterSet.js";

/** A value for every parameter of a feature. */
export type FeatureValues = Record<string, unknown>;

/** What a look asks of one feature. */
export interface Request {
  readonly values: FeatureValues;
  /** The options that the latest update has named. */
  readonly named: readonly string[];
}

type Tuple = { equals?(other: unknown): boolean; clone(): unknown };

/** Colours and vectors are copied, so that an edit in place shows as an edit. Textures are shared. */
export const copyValues = (values: FeatureValues): FeatureValues =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      (value as Tuple | null)?.equals ? (value as Tuple).clone() : value,
    ]),
  );

/** Sets only what the look has changed or named since `before`, so that values set on the feature itself stay. */
export function assignChanges(parameters: ParameterSet, before: FeatureValues, { values, named }: Request): void {
  const changes = Object.entries(values).filter(
    ([name, value]) =>
      named.includes(name) ||
      !(value === before[name] || (before[name] && (value as Tuple | null)?.equals?.(before[name]))),
  );
  parameters.assign(copyValues(Object.fromEntries(changes)));
}
