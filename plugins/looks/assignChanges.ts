import type { LiveFeature } from "../../src/features/feature.js";

/** A value for every parameter of a feature. */
export type FeatureValues = Record<string, unknown>;

/** What a look asks of one feature. */
export interface Request {
  readonly values: FeatureValues;
  /** The options that the latest update has named. */
  readonly named: readonly string[];
  /** If the material has this plugin of its own, only these values replace that plugin's. */
  readonly overrides?: readonly string[];
  /** The lengths among the values, as multiples of the model's size. */
  readonly lengths: readonly (readonly [name: string, times: number])[];
}

/** A feature that a look has added. */
export interface Added<Live extends LiveFeature = LiveFeature> {
  readonly live: Live;
  readonly request: Request;
}

/** Has lengths follow the model's size, except those that were set on the feature itself. */
export function resize({ live: { parameters }, request: { values, lengths } }: Added, size: number): void {
  for (const [name, times] of lengths) {
    if (parameters.values[name] !== values[name] || !parameters.table[name].accepts(times * size)) continue;
    parameters.set(name, (values[name] = times * size));
  }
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

/** Sets only what the look has changed or named, so that values set on the feature itself stay. */
export function assignChanges({ live, request }: Added, { values, named }: Request): void {
  const before = request.values;
  const changes = Object.entries(values).filter(
    ([name, value]) =>
      named.includes(name) ||
      !(value === before[name] || (before[name] && (value as Tuple | null)?.equals?.(before[name]))),
  );
  live.parameters.assign(copyValues(Object.fromEntries(changes)));
}
