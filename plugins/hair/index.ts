export { HairSpecies, type HairSpeciesOptions } from "./fibres/doubleCylinder/species.js";
export { HairPlugin, type HairOptions } from "./hairPlugin.js";
export { SortHairCards } from "./cards/sortHairCards.js";
// For other features that shade with these fibres, draw their own or move them. Not part of the package's API.
export { FibreTable } from "./fibres/fibreTable.js";
export { supplyStrands } from "./hairPlugin.js";
export { findHead, meanOf, type Head } from "./cards/head.js";
export { readCardFlow, type CardFlow } from "./direction/cardFlow.js";
