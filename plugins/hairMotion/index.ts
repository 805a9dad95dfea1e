export { HairMotion, type HairMotionOptions } from "./hairMotion.js";
