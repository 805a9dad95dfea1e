export { MToonPlugin, type MToonOptions } from "./mtoonPlugin.js";
