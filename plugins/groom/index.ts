export { CreateHairCards, type HairCardsOptions } from "./cards/createHairCards.js";
export { HairCardsPlugin, type HairCardsPluginOptions } from "./cards/hairCardsPlugin.js";
export type { HairCurve, HairCurves, HairSource } from "./curves/hairCurves.js";
export { ParseHairFile } from "./curves/parseHairFile.js";
export { CreateHairStrands, type HairStrandsOptions } from "./strands/createHairStrands.js";
export { HairStrandsPlugin, type HairStrandsPluginOptions } from "./strands/hairStrandsPlugin.js";
