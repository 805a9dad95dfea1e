import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { suggestName } from "../../src/glsl/names.js";
import type { ParameterTable } from "../../src/parameters/parameter.js";
import { inputNames, type InputName } from "./inputs.js";

/** What `DefinePlugin` makes a class from. */
export interface PluginSource<Table extends ParameterTable = ParameterTable> {
  /** The class name, used in errors and saved scenes, such as "SnowPlugin". */
  name: string;
  /** Starts the names in the GLSL, as in `snow_surface`, `snowCoverage` and `SNOW_SPARKLES`. It is also the key in a look. */
  prefix: string;
  /** Each becomes a validated property, an option, and a name in the GLSL. */
  parameters?: Table;
  /** GLSL ES 3.00 with the hooks `deform` or `displace`. */
  vertex?: string;
  /** GLSL ES 3.00 with any of the other hooks. */
  fragment?: string;
  /** What the GLSL reads beyond the hooks' structs, such as "roughness" for `cmRoughness`. */
  inputs?: readonly InputName[];
  /** Replaces PBR's lighting by what the `compose` hook gives. A material has at most one such plugin. */
  isLightingModel?: boolean;
  /** Hooks of plugins with a lower order run first. The default is 0 for a lighting model, and otherwise -1. */
  order?: number;
}

const isText = (value: unknown) => typeof value === "string";
const matches = (pattern: RegExp) => (value: unknown) => typeof value === "string" && pattern.test(value);
const isClassName = (value: unknown) => matches(/^[A-Za-z]\w*$/)(value);
const isPlainObject = (value: unknown) => typeof value === "object" && !!value && !Array.isArray(value);

const isInputList = (value: unknown) =>
  Array.isArray(value) && value.every((name) => inputNames.includes(name as InputName));

/** A function, so that bundlers can drop it. */
const describeFields = (): Record<keyof PluginSource, [accepts: (value: unknown) => boolean, expects: string]> => ({
  name: [isClassName, 'a class name such as "SnowPlugin"'],
  prefix: [matches(/^[a-z][A-Za-z\d]*$/), 'letters and digits that start in lower case, such as "snow"'],
  parameters: [isPlainObject, "an object such as { coverage: float(0.3, [0, 1]) }"],
  vertex: [isText, "GLSL text"],
  fragment: [isText, "GLSL text"],
  inputs: [isInputList, `a list of some of "${inputNames.join('", "')}"`],
  isLightingModel: [(value) => typeof value === "boolean", "true or false"],
  order: [Number.isFinite, "a number"],
});

/** Throws an error that starts with the plugin's name. */
export function refuse(source: PluginSource, problem: string): never {
  throw new CharacterMaterialError(isClassName(source?.name) ? source.name : "DefinePlugin", problem);
}

export function checkSource(source: PluginSource): void {
  if (!isPlainObject(source))
    refuse(source, `needs { name, prefix, parameters, fragment }, not ${describeValue(source)}.`);
  const fields = describeFields();
  const known = Object.keys(fields) as (keyof PluginSource)[];
  const unknown = Object.keys(source).find((key) => !Object.hasOwn(fields, key));
  if (unknown)
    refuse(source, `unknown field "${unknown}".${suggestName(unknown, known) || ` Use: ${known.join(", ")}.`}`);
  for (const key of known) {
    const [accepts, expects] = fields[key];
    const isLeftOut = source[key] === undefined && key !== "name" && key !== "prefix";
    if (!isLeftOut && !accepts(source[key]))
      refuse(source, `${key} must be ${expects}, not ${describeValue(source[key])}.`);
  }
  if (!source.vertex?.trim() && !source.fragment?.trim()) refuse(source, "needs GLSL text in fragment or vertex.");
}
