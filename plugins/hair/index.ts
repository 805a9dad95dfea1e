export { HairPlugin, type HairOptions } from "./hairPlugin.js";
export { SortHairCards } from "./sortHairCards.js";
