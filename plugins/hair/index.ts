export { HairSpecies, type HairSpeciesOptions } from "./doubleCylinder/species.js";
export { HairPlugin, type HairOptions } from "./hairPlugin.js";
export { SortHairCards } from "./sortHairCards.js";
// For other features that shade with these fibres. Not part of the package's API.
export { FibreTable } from "./fibreTable.js";
