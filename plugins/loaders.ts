// The package's second entry: what needs the optional peer @babylonjs/loaders. Each line is one feature.
// The script build holds these too and must load without Babylon's loaders, so use them only inside functions.
export { RegisterMToonLoader } from "./mtoon/loader/register.js";
export { RegisterDota2Loader } from "./dota2/loader.js";
