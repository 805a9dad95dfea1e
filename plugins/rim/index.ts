export { RimPlugin, type RimOptions } from "./rimPlugin.js";
