// The package's main entry.
// A feature whose index also serves other features is exported by name.
export { CharacterMaterialError, OnCharacterMaterialErrorObservable } from "../src/errors.js";
export type { CharacterPlugin } from "../src/plugin/characterPlugin.js";
export * from "./dota2/index.js";
export * from "./effects/index.js";
export { EyePlugin, type EyeOptions } from "./eye/index.js";
export { BakeFaceShadowTexture, BakeFringeTextureAsync, FacePlugin, MergeFaceShadowMasksAsync } from "./face/index.js";
export type { FaceOptions, HeadOptions } from "./face/index.js";
export { CreateFur, CreateFurShellMesh, Fur, type FurOptions, type FurShellMeshOptions } from "./fur/index.js";
export {
  CreateHairCards,
  CreateHairStrands,
  HairCardsPlugin,
  HairStrandsPlugin,
  ParseHairFile,
} from "./groom/index.js";
export type { HairCardsOptions, HairCardsPluginOptions, HairCurve, HairCurves, HairSource } from "./groom/index.js";
export type { HairStrandsOptions, HairStrandsPluginOptions } from "./groom/index.js";
export { HairPlugin, HairSpecies, SortHairCards, type HairOptions, type HairSpeciesOptions } from "./hair/index.js";
export { ApplyLook, Looks, StrokesPlugin, type AppliedLook, type StrokesOptions } from "./looks/index.js";
export type { Look, LookFeatures, LookLayer, LookOptionsOf, LookPart } from "./looks/index.js";
export type { Role, SurfaceRole } from "./parts/index.js";
export * from "./hairMotion/index.js";
export * from "./matcap/index.js";
export * from "./motion/index.js";
export * from "./mtoon/index.js";
export { CreateEdgeLines, ToonOutlineRenderer } from "./outline/index.js";
export type { EdgeLinesOptions, Outline, OutlineOptions } from "./outline/index.js";
export { RegisterCharacterMaterials } from "./register.js";
export * from "./rim/index.js";
export * from "./skin/index.js";
export * from "./toon/index.js";
