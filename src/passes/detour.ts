import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { RenderTargetWrapper } from "@babylonjs/core/Engines/renderTargetWrapper.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import type { IViewportLike } from "@babylonjs/core/Maths/math.like.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { boundTarget, prePassTargetOf, setViewportInPixels, viewportInPixels } from "../babylon/renderTarget.js";

const wholeTarget = { x: 0, y: 0, width: 1, height: 1 };
const nothing = /* @__PURE__ */ new Color4(0, 0, 0, 0);

/** Makes an unfiltered buffer of the view's size, with one of Babylon's texture types. */
type CreateTarget = (type: number, hasDepth?: boolean) => RenderTargetWrapper;

/** Steps out of the pass being drawn, into buffers of the view's size, and back again. */
export class Detour {
  private readonly sizes: { readonly targets: readonly RenderTargetWrapper[]; isUsed: boolean }[] = [];
  /** What `begin` interrupted. */
  private target: RenderTargetWrapper | null = null;
  private viewport: IViewportLike = wholeTarget;
  private readonly pixels = { ...wholeTarget };
  private hadPrePass = false;

  constructor(
    private readonly scene: Scene,
    private readonly createTargets: (create: CreateTarget) => RenderTargetWrapper[],
  ) {}

  /** Binds and clears the first buffer. @returns the buffers, or nothing if the pass cannot be left */
  begin(): readonly RenderTargetWrapper[] | undefined {
    const engine = this.scene.getEngine();
    const target = (this.target = boundTarget(engine));
    // There is no telling which face or layer to go back to.
    if (target?.isCube || target?.is2DArray || target?.is3D) return undefined;
    this.viewport = engine.currentViewport ?? wholeTarget;
    const { width, height } = Object.assign(this.pixels, viewportInPixels(this.scene));
    const targets = this.targetsOf(Math.max(Math.floor(width), 1), Math.max(Math.floor(height), 1));
    const prePass = prePassTargetOf(this.scene);
    this.hadPrePass = !!prePass?.enabled;
    if (prePass) prePass.enabled = false;
    engine.setAlphaMode(Constants.ALPHA_DISABLE, true);
    engine.bindFramebuffer(targets[0]);
    engine.setViewport(wholeTarget);
    engine.clear(nothing, true, true, false);
    return targets;
  }

  end(): void {
    const engine = this.scene.getEngine();
    if (this.target) engine.bindFramebuffer(this.target);
    else engine.restoreDefaultFramebuffer();
    engine.setViewport(this.viewport);
    setViewportInPixels(engine, this.pixels);
    const prePass = prePassTargetOf(this.scene);
    if (prePass) prePass.enabled = this.hadPrePass;
    this.scene.prePassRenderer?.restoreAttachments();
  }

  /** Frees the buffers of sizes that were not drawn since the last call. */
  freeUnused(): void {
    for (let index = this.sizes.length - 1; index >= 0; index--) {
      const size = this.sizes[index];
      if (!size.isUsed) for (const target of this.sizes.splice(index, 1)[0].targets) target.dispose();
      size.isUsed = false;
    }
  }

  dispose(): void {
    for (const size of this.sizes) size.isUsed = false;
    this.freeUnused();
  }

  private targetsOf(width: number, height: number): readonly RenderTargetWrapper[] {
    for (const size of this.sizes) {
      if (size.targets[0].width !== width || size.targets[0].height !== height) continue;
      size.isUsed = true;
      return size.targets;
    }
    const targets = this.createTargets((type, generateDepthBuffer = false) =>
      this.scene
        .getEngine()
        .createRenderTargetTexture(
          { width, height },
          { type, generateDepthBuffer, generateMipMaps: false, samplingMode: Constants.TEXTURE_NEAREST_SAMPLINGMODE },
        ),
    );
    this.sizes.push({ targets, isUsed: true });
    return targets;
  }
}
