import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { isTranslucent } from "../../src/passes/drawKinds.js";
import { addSceneHooks, type SceneHooks } from "../../src/babylon/sceneHooks.js";

/** What the stage asks of one hair material. */
export interface TransparentHair {
  beforeSurface(subMesh: SubMesh): void;
  /** @returns whether the submesh has a fringe to draw */
  afterSurface(subMesh: SubMesh): boolean;
  drawFringe(subMesh: SubMesh): void;
  release(mesh: Mesh): void;
}

const stages = /* @__PURE__ */ new WeakMap<Scene, TransparencyStage>();

/**
 * Follows the draws of a scene's hair. Once a core is drawn, a stand-in for its submesh joins Babylon's transparent
 * meshes, so that the fringe is sorted among glass, lashes and other hair.
 */
export class TransparencyStage implements SceneHooks {
  private readonly hairs = new Map<Material | null, TransparentHair>();
  private readonly standIns = new WeakMap<SubMesh, SubMesh>();
  private group?: RenderingGroup;
  private hasQueued = false;
  private isPastOpaque = false;
  private readonly detach: () => void;

  /** @returns a function that takes the material out again */
  static join(material: Material, hair: TransparentHair): () => void {
    const scene = material.getScene();
    const stage = stages.get(scene) ?? new TransparencyStage(scene);
    stages.set(scene, stage);
    stage.hairs.set(material, hair);
    return () => {
      if (!stage.hairs.delete(material) || stage.hairs.size) return;
      stages.delete(scene);
      stage.detach();
    };
  }

  private constructor(scene: Scene) {
    const removeHooks = addSceneHooks(scene, this);
    const observers = [
      scene.onBeforeRenderingGroupObservable.add(({ renderingManager, renderingGroupId }) => {
        this.group = renderingManager.getRenderingGroup(renderingGroupId);
      }),
      scene.onAfterRenderingGroupObservable.add(() => this.endGroup()),
    ];
    this.detach = () => {
      removeHooks();
      for (const observer of observers) observer.remove(true);
    };
  }

  isReady(): boolean {
    return true;
  }

  afterOpaque(): void {
    this.isPastOpaque = !!this.group;
  }

  beforeSurface(mesh: Mesh, subMesh: SubMesh): void {
    const hair = this.hairs.get(subMesh.getMaterial());
    // Lists that were frozen before the plugin came hold the core among the transparent meshes.
    if (hair && this.isPastOpaque && !isTranslucent(subMesh)) mesh.getEngine().setAlphaMode(Constants.ALPHA_DISABLE);
    hair?.beforeSurface(subMesh);
  }

  afterSurface(_mesh: Mesh, subMesh: SubMesh): void {
    const hair = this.hairs.get(subMesh.getMaterial());
    if (!hair?.afterSurface(subMesh)) return;
    // Made in any case, since it also frees the passes of a disposed mesh.
    const standIn = this.standIns.get(subMesh) ?? this.createStandIn(subMesh);
    if (this.isPastOpaque) return hair.drawFringe(subMesh);
    this.group?._transparentSubMeshes.push(standIn);
    this.hasQueued = true;
  }

  private createStandIn(subMesh: SubMesh): SubMesh {
    const standIn = Object.create(subMesh) as SubMesh;
    standIn.getBoundingInfo = () => subMesh.getBoundingInfo();
    // Without a material, Babylon adds no depth pre-pass of its own.
    standIn.getMaterial = () => null;
    standIn.render = () => (this.hairs.get(subMesh.getMaterial())?.drawFringe(subMesh), standIn);
    subMesh.getRenderingMesh().onDisposeObservable.addOnce((mesh) => {
      for (const hair of this.hairs.values()) hair.release(mesh as Mesh);
    });
    this.standIns.set(subMesh, standIn);
    return standIn;
  }

  /** A scene with frozen active meshes keeps its lists from frame to frame. */
  private endGroup(): void {
    const list = this.hasQueued && this.group?._transparentSubMeshes;
    this.group = undefined;
    this.hasQueued = this.isPastOpaque = false;
    if (!list) return;
    let kept = 0;
    for (let index = 0; index < list.length; index++) {
      if (list.data[index].getMaterial()) list.data[kept++] = list.data[index];
    }
    list.length = kept;
  }
}
