export { Dota2Plugin, type Dota2Options } from "./dota2Plugin.js";
export { ImportDota2TexturesAsync, type Dota2ImportOptions, type Dota2ImportReport } from "./import/importTextures.js";
export type { Dota2MaterialReport } from "./import/recipe.js";
export { ParseDota2TextureName, type Dota2Slot, type Dota2TextureName } from "./textureNames.js";
