export { CreateHairCards, type HairCardsOptions } from "./cards/createHairCards.js";
export { HairCardsPlugin, type HairCardsPluginOptions } from "./cards/hairCardsPlugin.js";
export type { HairCurve, HairCurves, HairSource } from "./curves/hairCurves.js";
export { ParseHairFile } from "./files/parseHairFile.js";
export { CreateHairStrands, type HairStrandsOptions } from "./strands/createHairStrands.js";
export { HairStrandsPlugin, type HairStrandsPluginOptions } from "./strands/hairStrandsPlugin.js";
// For the feature that moves hair. Not part of the package's API.
export { cluster } from "./cards/clusters.js";
export { boundsOf, distance, landmarks, resample } from "./curves/guides.js";
export { PointTree } from "./curves/pointTree.js";
export { samplePlaces } from "./curves/surface.js";
export type { Strands } from "./curves/volume.js";
export { largestMagnification } from "./strands/magnification.js";
export { readStrands, type StoredStrands } from "./strands/ribbons.js";
