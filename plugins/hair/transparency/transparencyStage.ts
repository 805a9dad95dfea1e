import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { addSceneHooks, isDrawingTranslucent, type SceneHooks } from "../../../src/babylon/sceneHooks.js";
import { SortedDraw } from "../../../src/babylon/translucentOrder.js";
import { isDrawnInColor, isTranslucent } from "../../../src/passes/draws.js";

/** What the stage asks of one hair material. */
export interface TransparentHair {
  beforeSurface(subMesh: SubMesh): void;
  /** @returns whether the submesh has a fringe to draw */
  afterSurface(subMesh: SubMesh): boolean;
  drawFringe(subMesh: SubMesh): void;
}

const stages = /* @__PURE__ */ new WeakMap<Scene, TransparencyStage>();

/** Follows the draws of a scene's hair, and has each core's fringe sorted among glass, lashes and other hair. */
export class TransparencyStage implements SceneHooks {
  private readonly hairs = new Map<Material | null, TransparentHair>();
  private readonly fringes: SortedDraw;
  private readonly removeHooks: () => void;
  private hasSetBlending = false;

  /** @returns a function that takes the material out again */
  static join(material: Material, hair: TransparentHair): () => void {
    const scene = material.getScene();
    const stage = stages.get(scene) ?? new TransparencyStage(scene);
    stages.set(scene, stage);
    stage.hairs.set(material, hair);
    return () => {
      if (!stage.hairs.delete(material) || stage.hairs.size) return;
      stages.delete(scene);
      stage.removeHooks();
      stage.fringes.dispose();
    };
  }

  private constructor(private readonly scene: Scene) {
    this.removeHooks = addSceneHooks(scene, this);
    this.fringes = new SortedDraw(scene, (subMesh) => this.hairs.get(subMesh.getMaterial())?.drawFringe(subMesh));
  }

  beforeSurface(mesh: Mesh, subMesh: SubMesh): void {
    const hair = this.hairs.get(subMesh.getMaterial());
    if (!hair) return;
    // A mesh waits in the wrong list if that was frozen before the plugin came, or if its shader changed in this frame.
    const blends = isTranslucent(subMesh);
    const engine = mesh.getEngine();
    const isAmongTranslucent = isDrawingTranslucent(this.scene);
    if (isAmongTranslucent && !blends) engine.setAlphaMode(Constants.ALPHA_DISABLE);
    this.hasSetBlending =
      blends &&
      !isAmongTranslucent &&
      !engine.alphaState.alphaBlend &&
      !this.scene.useOrderIndependentTransparency &&
      isDrawnInColor(mesh);
    if (this.hasSetBlending) engine.setAlphaMode(subMesh.getMaterial()!.alphaMode);
    hair.beforeSurface(subMesh);
  }

  afterSurface(mesh: Mesh, subMesh: SubMesh): void {
    if (this.hasSetBlending) mesh.getEngine().setAlphaMode(Constants.ALPHA_DISABLE);
    this.hasSetBlending = false;
    if (this.hairs.get(subMesh.getMaterial())?.afterSurface(subMesh)) this.fringes.schedule(subMesh);
  }
}
