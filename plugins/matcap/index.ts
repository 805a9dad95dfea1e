export { MatcapPlugin, type MatcapOptions } from "./matcapPlugin.js";
