import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { RenderTargetWrapper } from "@babylonjs/core/Engines/renderTargetWrapper.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { EffectRenderer, type EffectWrapper } from "@babylonjs/core/Materials/effectRenderer.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { bindTargetDepth } from "../../../src/babylon/depthTexture.js";
import { bindTargetTexture } from "../../../src/babylon/renderTarget.js";
import { Detour } from "../../../src/passes/detour.js";
import { blendOver } from "../../../src/passes/subMeshPass.js";
import type { Character } from "../character.js";
import { createMarkSteps, type MarkSteps } from "./markSteps.js";
import type { ScreenArea } from "./screenArea.js";

/** How far in front of the body each mark lies, as a share of its size. The line must clear the floor at its feet. */
const selectionPull = 0.12;
const occludedPull = 0.02;

const ink = /* @__PURE__ */ new Color3();

/** Has characters drawn into a mask, and from that draws their marks into the scene at their depth. */
export class MarkPainter {
  private readonly engine: AbstractEngine;
  private readonly quad: EffectRenderer;
  private readonly steps: MarkSteps;
  private readonly detour: Detour;
  /** The mask and the result of searching its rows. */
  private targets: readonly RenderTargetWrapper[] = [];

  constructor(private readonly scene: Scene) {
    const engine = (this.engine = scene.getEngine());
    this.quad = new EffectRenderer(engine);
    this.steps = createMarkSteps(engine);
    this.detour = new Detour(scene, (create) => {
      const mask = create(Constants.TEXTURETYPE_UNSIGNED_BYTE);
      mask.createDepthStencilTexture(0, false, false, 1, Constants.TEXTUREFORMAT_DEPTH32_FLOAT);
      return [mask, create(Constants.TEXTURETYPE_FLOAT)];
    });
  }

  get isReady(): boolean {
    const { searchRows, selection, occluded } = this.steps;
    return searchRows.isReady() && selection.isReady() && occluded.isReady();
  }

  /** Call once a frame. */
  freeUnused(): void {
    this.detour.freeUnused();
  }

  /** Redirects drawing to the mask, unless it returns false. */
  begin(): boolean {
    const targets = this.isReady && this.detour.begin();
    if (targets) this.targets = targets;
    return !!targets;
  }

  /** Goes back to the interrupted pass and draws the marks in a character's style. */
  end({ parameters, presence }: Character, area: ScreenArea): void {
    const { engine, steps } = this;
    const { selectionColor, selectionWidth, occludedColor, occludedOpacity } = parameters.values;
    const width = selectionColor ? selectionWidth : 0;
    const depthFunction = engine.getDepthFunction()!;
    engine.setAlphaMode(Constants.ALPHA_DISABLE);
    engine.bindFramebuffer(this.targets[1]);
    // The later steps read that far beyond their own area.
    const search = this.use(steps.searchRows, area, width, 2 * width + 3, 0);
    bindTargetTexture(search, "mask", this.targets[0]);
    bindTargetDepth(search, "depths", this.targets[0]);
    this.quad.draw();
    this.detour.end();
    engine.setAlphaMode(blendOver);
    if (occludedColor) {
      engine.setDepthFunction(engine.useReverseDepthBuffer ? Constants.LESS : Constants.GREATER);
      this.paint(this.use(steps.occluded, area, width, 0, occludedPull), occludedColor, occludedOpacity * presence);
      engine.setDepthFunction(depthFunction);
    }
    if (width) this.paint(this.use(steps.selection, area, width, width + 1, selectionPull), selectionColor!, presence);
    engine.setAlphaMode(Constants.ALPHA_DISABLE);
    this.scene.resetCachedMaterial();
  }

  dispose(): void {
    this.detour.dispose();
    for (const step of Object.values(this.steps)) step.dispose();
    this.quad.dispose();
  }

  /** @param margin pixels to cover around the area */
  private use(
    { effect, drawWrapper }: EffectWrapper,
    area: ScreenArea,
    lineWidth: number,
    margin: number,
    pull: number,
  ): Effect {
    const { engine } = this;
    const { width, height } = this.targets[0];
    const isReversed = engine.useReverseDepthBuffer;
    engine.enableEffect(drawWrapper);
    engine.setState(false);
    this.quad.bindBuffers(effect);
    area.bind(effect, "effectsArea", margin, width, height);
    effect.setFloat4("effectsFrame", width, height, lineWidth, isReversed ? -1 : 1);
    const { m } = this.scene.getProjectionMatrix();
    const scale = engine.isNDCHalfZRange ? 1 : 0.5;
    const empty = isReversed ? 0 : 1;
    if (m[11]) {
      // In perspective, a window depth differs from that of infinity by a constant over the distance.
      const atInfinity = (scale * m[10]) / m[11] + 1 - scale;
      const factor = 1 / (1 - Math.min((pull * area.size) / area.distance, 0.5));
      effect.setFloat3("effectsPull", factor, atInfinity * (1 - factor), empty);
    } else {
      effect.setFloat3("effectsPull", 1, (isReversed ? 1 : -1) * pull * area.size * scale * Math.abs(m[10]), empty);
    }
    return effect;
  }

  private paint(effect: Effect, color: Color3, opacity: number): void {
    if (this.scene.imageProcessingConfiguration.applyByPostProcess) ink.copyFrom(color);
    else color.toGammaSpaceToRef(ink, this.engine.useExactSrgbConversions);
    effect.setColor4("effectsInk", ink, opacity);
    bindTargetTexture(effect, "rows", this.targets[1]);
    this.quad.draw();
  }
}
