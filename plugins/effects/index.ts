export { CharacterEffects } from "./characterEffects.js";
