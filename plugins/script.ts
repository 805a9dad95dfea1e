// The global of the script build: both entries as one.
export * from "./index.js";
export * from "./loaders.js";
