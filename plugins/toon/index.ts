export { CreateRampTexture, type RampStop } from "./rampTexture.js";
export { ToonPlugin, type ToonOptions } from "./toonPlugin.js";
