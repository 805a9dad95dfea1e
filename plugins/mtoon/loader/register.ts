import { RegisterSceneLoaderPlugin } from "@babylonjs/core/Loading/sceneLoader.js";
// From the parent folder: with only the 2.0 index, esbuild leaves Babylon's Bone class uninitialised.
import { GLTFFileLoader } from "@babylonjs/loaders/glTF/index.js";
import { registerGLTFExtension, unregisterGLTFExtension } from "@babylonjs/loaders/glTF/2.0/index.js";
import { CharacterMaterialError } from "../../../src/errors.js";
import { extensionName, loaderName } from "./description.js";
import { MToonExtension } from "./mtoonExtension.js";

/**
 * Has Babylon load `.vrm` files, and give the MToon materials of `.vrm`, `.glb` and `.gltf` files their shading, outlines
 * and draw order. Calling it again does no harm.
 */
export function RegisterMToonLoader(): void {
  if (!registerGLTFExtension) {
    throw new CharacterMaterialError(loaderName, "needs Babylon's glTF loader. Add babylonjs.loaders.js to the page.");
  }
  unregisterGLTFExtension(extensionName);
  // For every file, since those of VRM 0.x do not list the extension.
  registerGLTFExtension(extensionName, false, (loader) => new MToonExtension(loader));
  RegisterSceneLoaderPlugin({
    name: "gltf",
    extensions: { ".vrm": { isBinary: true } },
    createPlugin: (options) => new GLTFFileLoader(options.gltf),
  });
}
