export { CreateHairCards, type HairCardsOptions } from "./cards/createHairCards.js";
export type { HairCurves } from "./curves/hairCurves.js";
export { ParseHairFile } from "./curves/parseHairFile.js";
export { CreateHairStrands, type HairStrandsOptions } from "./strands/createHairStrands.js";
export { HairStrandsPlugin } from "./strands/hairStrandsPlugin.js";
