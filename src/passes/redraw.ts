import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { drawWaitingPasses } from "../babylon/sceneHooks.js";
import { isTranslucent } from "./draws.js";
import { blendOver } from "./subMeshPass.js";

let opacity = 1;

/** How opaque the submeshes being drawn are as a whole. It is for passes whose last step does not run their material. */
export const redrawOpacity = (): number => opacity;

/** Draws some submeshes of a rendering group once more, with the shaders that they have and all their extra passes. */
export class Redraw {
  /** In the order of their meshes' `alphaIndex`. */
  private readonly subMeshes: SubMesh[] = [];
  private count = 0;

  constructor(private readonly scene: Scene) {}

  get isEmpty(): boolean {
    return !this.count;
  }

  begin(): void {
    this.count = 0;
    // Those of other meshes must not get among ours.
    drawWaitingPasses(this.scene);
  }

  add(subMesh: SubMesh): void {
    const { subMeshes } = this;
    const { alphaIndex } = subMesh.getMesh();
    let index = this.count++;
    for (; index && subMeshes[index - 1].getMesh().alphaIndex > alphaIndex; index--)
      subMeshes[index] = subMeshes[index - 1];
    subMeshes[index] = subMesh;
  }

  /** @param wholeOpacity what `redrawOpacity` gives from now on */
  drawOpaque(wholeOpacity: number): void {
    opacity = wholeOpacity;
    for (let index = 0; index < this.count; index++) {
      if (isTranslucent(this.subMeshes[index])) continue;
      this.resetBlending();
      this.subMeshes[index].render(false);
    }
    this.resetBlending();
    drawWaitingPasses(this.scene);
  }

  /** @param asMask write depth and plain coverage, whatever the materials' blending */
  drawTranslucent(asMask: boolean): void {
    for (let index = 0; index < this.count; index++) {
      if (!isTranslucent(this.subMeshes[index])) continue;
      this.resetBlending();
      if (asMask) this.scene.getEngine().setAlphaMode(blendOver, true);
      this.subMeshes[index].render(!asMask);
    }
    this.resetBlending();
    drawWaitingPasses(this.scene);
  }

  end(): void {
    opacity = 1;
    this.resetBlending();
  }

  private resetBlending(): void {
    const engine = this.scene.getEngine();
    engine.setAlphaMode(Constants.ALPHA_DISABLE);
    engine.setDepthWrite(true);
  }
}
