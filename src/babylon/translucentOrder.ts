import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { unsortedGroupOf } from "./sceneHooks.js";

/** The translucent submeshes that a rendering group is about to sort. `data` may be longer than `length`. */
export const translucentListOf = (group: RenderingGroup): { data: SubMesh[]; length: number } =>
  group._transparentSubMeshes;

/** Whether the rendering group being drawn has translucent submeshes still to come. */
export function awaitsTranslucent(scene: Scene): boolean {
  const group = unsortedGroupOf(scene);
  return !!group && translucentListOf(group).length > 0;
}

/** Has a draw of opaque submeshes happen where Babylon would draw them if they were translucent. */
export class SortedDraw {
  private readonly standIns = new WeakMap<SubMesh, SubMesh>();
  private group?: RenderingGroup;
  readonly dispose: () => void;

  constructor(
    private readonly scene: Scene,
    private readonly draw: (subMesh: SubMesh) => void,
  ) {
    const observer = scene.onAfterRenderingGroupObservable.add(() => this.endGroup());
    this.dispose = () => observer.remove(true);
  }

  /** Draws at once if the sorting is over, or if depth peeling takes its place. */
  schedule(subMesh: SubMesh): void {
    const group = unsortedGroupOf(this.scene);
    if (!group || this.scene.useOrderIndependentTransparency) return this.draw(subMesh);
    group._transparentSubMeshes.push(this.standIns.get(subMesh) ?? this.createStandIn(subMesh));
    this.group = group;
  }

  private createStandIn(subMesh: SubMesh): SubMesh {
    const standIn = Object.create(subMesh) as SubMesh;
    standIn.getBoundingInfo = () => subMesh.getBoundingInfo();
    // Without a material, Babylon adds no depth pre-pass of its own.
    standIn.getMaterial = () => null;
    standIn.render = () => (this.draw(subMesh), standIn);
    this.standIns.set(subMesh, standIn);
    return standIn;
  }

  /** A scene with frozen active meshes keeps its lists from frame to frame. */
  private endGroup(): void {
    if (!this.group) return;
    const list = translucentListOf(this.group);
    this.group = undefined;
    let kept = 0;
    for (let index = 0; index < list.length; index++) {
      if (list.data[index].getMaterial()) list.data[kept++] = list.data[index];
    }
    list.length = kept;
  }
}
