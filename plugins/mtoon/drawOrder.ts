import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { translucentListOf } from "../../src/babylon/translucentOrder.js";

const defaultAlphaIndex = Number.MAX_VALUE;

/**
 * The `alphaIndex` of a blended MToon mesh. Those that write depth come first. Offset 0 of the others keeps Babylon's
 * default, and so sorts by distance among the rest of the scene. The numbers are Unity's render queues.
 */
export function alphaIndexOf(writesDepth: boolean, offset: number): number {
  if (writesDepth) return 2501 + offset;
  return offset < 0 ? 3000 + offset : defaultAlphaIndex;
}

const watched = /* @__PURE__ */ new WeakSet<Scene>();

/** Babylon sorts an instance by an `alphaIndex` of its own, which it does not copy from the source. */
export function orderInstancesLikeSources(scene: Scene, pluginName: string): void {
  if (watched.has(scene)) return;
  watched.add(scene);
  scene.onBeforeRenderingGroupObservable.add(({ renderingManager, renderingGroupId }) => {
    // Only these are about to be sorted.
    const { data, length } = translucentListOf(renderingManager.getRenderingGroup(renderingGroupId));
    for (let index = 0; index < length; index++) {
      const mesh = data[index].getMesh();
      if (!mesh.isAnInstance || mesh.alphaIndex !== defaultAlphaIndex) continue;
      const { alphaIndex, material } = (mesh as InstancedMesh).sourceMesh;
      if (alphaIndex !== defaultAlphaIndex && material?.pluginManager?.getPlugin(pluginName))
        mesh.alphaIndex = alphaIndex;
    }
  });
}
