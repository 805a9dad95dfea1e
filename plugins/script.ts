// The global of the script build: all entries as one.
export * from "./index.js";
export * from "./authoring/index.js";
export * from "./loaders.js";
export * from "./vrm/index.js";
