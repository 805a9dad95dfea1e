import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { GLTFLoader } from "@babylonjs/loaders/glTF/2.0/glTFLoader.js";

/** Has a texture count as one that the glTF loader made, which is how an AssetContainer learns of it. */
export function addLoadedTexture(loader: GLTFLoader, texture: BaseTexture): void {
  texture._parentContainer = loader._assetContainer;
  if (loader._assetContainer) loader.babylonScene.removeTexture(texture);
  loader.parent.onTextureLoadedObservable.notifyObservers(texture);
}
