// Until the playground reads the registry.
export type { PluginType } from "../../src/features/feature.js";
