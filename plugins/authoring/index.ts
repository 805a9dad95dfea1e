export { DefinePlugin, type DefinedPlugin, type DefinedPluginClass } from "./definePlugin.js";
export type { InputName } from "./inputs.js";
export type { PluginSource } from "./source.js";
export {
  choice,
  color,
  flag,
  float,
  integer,
  matrix,
  optional,
  texture,
  vector2,
  vector3,
  vector4,
  type Parameter,
  type ParameterTable,
  type TextureUse,
} from "../../src/parameters/parameter.js";
