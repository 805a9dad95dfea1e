import type { Scene } from "@babylonjs/core/scene.js";
import type { ISceneSerializableComponent } from "@babylonjs/core/sceneComponent.js";

/**
 * Has `SceneSerializer` call `serialize` with the JSON that it is writing, for what belongs to no mesh or material.
 * @returns a function that ends this
 */
export function addSceneSaver(scene: Scene, serialize: (saved: object) => void): () => void {
  const saver = {
    serialize,
    addFromContainer() {},
    removeFromContainer() {},
  } as unknown as ISceneSerializableComponent;
  scene._serializableComponents.push(saver);
  return () => {
    scene._serializableComponents = scene._serializableComponents.filter((other) => other !== saver);
  };
}
