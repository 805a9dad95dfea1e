export { HairSpecies, type HairSpeciesOptions } from "./fibres/doubleCylinder/species.js";
export { HairPlugin, type HairOptions } from "./hairPlugin.js";
export { SortHairCards } from "./cards/sortHairCards.js";
// For other features that shade with these fibres. Not part of the package's API.
export { FibreTable } from "./fibres/fibreTable.js";
