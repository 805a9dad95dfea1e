import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { RenderTargetWrapper } from "@babylonjs/core/Engines/renderTargetWrapper.js";
import { EffectRenderer, type EffectWrapper } from "@babylonjs/core/Materials/effectRenderer.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { reportError } from "../../../src/errors.js";
import { bindTargetTexture, openRenderPass } from "../../../src/babylon/renderTarget.js";
import { Detour } from "../../../src/passes/detour.js";
import { redrawOpacity } from "../../../src/passes/redraw.js";
import { blendOver } from "../../../src/passes/subMeshPass.js";
import type { Outline } from "../outline.js";
import { rendererName, type OutlineStyle } from "../parameters.js";
import { createScreenSteps } from "./screenSteps.js";

/** The widest line that the region buffer can describe, in pixels. */
const maxWidth = 32;
const snapshotProblem =
  'fast snapshot rendering cannot replay method "screen" in a render target or a frame graph. ' +
  "Use the standard snapshot mode, or another method.";

/** An upper bound on the radius in pixels of a style's lines, which is how far the steps must search. */
function reachOf(style: OutlineStyle, height: number): number {
  const { units, width, minPixels, maxPixels, widthVariation, wobble, innerWidth } = style;
  const pixels = units === "pixels" ? width : units === "viewport" ? width * height : maxWidth;
  const limited = Math.min(Math.max(pixels, minPixels), maxPixels ?? maxWidth);
  return 0.5 * Math.min(limited * (1 + (widthVariation ?? 0)) + (wobble ?? 0), maxWidth) * Math.max(innerWidth, 1);
}

/** The number of the region that a draw belongs to. The multipliers spread neighbouring ids over a prime range. */
export function regionOf(outline: Outline, material: Material, placed: AbstractMesh): number {
  const { id, silhouetteOnly, materialBoundaries, meshBoundaries } = outline;
  const own = 1543 * material.uniqueId * +materialBoundaries + 2711 * placed.uniqueId * +meshBoundaries;
  return (769 * id + (silhouetteOnly ? 0 : own)) % 4093;
}

/**
 * Finds lines in screen space. It steps out of the pass being drawn to fill a region buffer, and then draws the ink
 * into that pass at its own depth. Unlined meshes therefore hide it without being drawn twice, and it needs no place
 * among a camera's post-processes.
 */
export class ScreenLines {
  private readonly engine: AbstractEngine;
  private readonly quad: EffectRenderer;
  private readonly steps: EffectWrapper[];
  private readonly detour: Detour;
  /** The region buffer, and two that the steps write to in turn. */
  private targets: readonly RenderTargetWrapper[] = [];
  private reach = 0;
  private usesLogDepth = false;
  /** For each of Babylon's render passes, how often it was interrupted in the last frame that drew meshes. */
  private readonly rounds: number[] = [];
  private roundCount = 0;
  private widestReach = 0;
  private missedRounds = 0;

  constructor(private readonly scene: Scene) {
    this.engine = scene.getEngine();
    this.quad = new EffectRenderer(this.engine);
    this.steps = createScreenSteps(this.engine);
    this.detour = new Detour(scene, (create) => [
      create(Constants.TEXTURETYPE_FLOAT, true),
      create(Constants.TEXTURETYPE_HALF_FLOAT),
      create(Constants.TEXTURETYPE_HALF_FLOAT),
    ]);
  }

  get isReady(): boolean {
    for (const step of this.steps) if (!step.isReady()) return false;
    return true;
  }

  /** Frees the buffers of sizes that the last frame did not draw. */
  beforeFrame(): void {
    if (this.isReplaying) {
      if (this.missedRounds > 0) reportError(this, rendererName, snapshotProblem);
      this.missedRounds = this.roundCount;
      return;
    }
    this.rounds.fill(0);
    this.roundCount = this.widestReach = this.missedRounds = 0;
    this.detour.freeUnused();
  }

  /** A fast snapshot draws no mesh, but fills the device's passes in their recorded order, so none may be left out. */
  afterCamera(): void {
    if (!this.isReplaying) return;
    const { usesLogDepth } = this;
    for (let left = this.rounds[this.engine.currentRenderPassId] ?? 0; left > 0; left--) {
      // The surfaces' draws would have opened this pass.
      openRenderPass(this.engine);
      if (!this.begin()) return;
      this.reach = this.widestReach;
      this.usesLogDepth = usesLogDepth;
      this.end();
      this.missedRounds--;
    }
  }

  /** Redirects drawing to the region buffer, unless it returns false. */
  begin(): boolean {
    const targets = this.isReady && this.detour.begin();
    if (!targets) return false;
    this.targets = targets;
    this.reach = 0;
    this.usesLogDepth = false;
    return true;
  }

  /** Call for each draw between `begin` and `end`. */
  note(style: OutlineStyle, usesLogDepth: boolean): void {
    this.reach = Math.max(this.reach, reachOf(style, this.targets[0].height));
    this.usesLogDepth ||= usesLogDepth;
  }

  /** Goes back to the interrupted pass and draws the lines. */
  end(): void {
    const { engine, steps, targets } = this;
    if (!this.isReplaying) {
      this.rounds[engine.currentRenderPassId] = (this.rounds[engine.currentRenderPassId] ?? 0) + 1;
      this.roundCount++;
      this.widestReach = Math.max(this.widestReach, this.reach);
    }
    for (let index = 0; index < steps.length - 1; index++) {
      engine.bindFramebuffer(targets[1 + (index % 2)]);
      this.run(index);
    }
    this.detour.end();
    engine.setAlphaMode(blendOver, true);
    this.run(steps.length - 1);
    engine.setAlphaMode(Constants.ALPHA_DISABLE, true);
    this.scene.resetCachedMaterial();
  }

  dispose(): void {
    this.detour.dispose();
    for (const step of this.steps) step.dispose();
    this.quad.dispose();
  }

  /** The mode reads as the standard one while a snapshot is recorded. */
  private get isReplaying(): boolean {
    return this.engine.snapshotRendering && this.engine.snapshotRenderingMode === Constants.SNAPSHOTRENDERING_FAST;
  }

  private run(index: number): void {
    const { engine, scene } = this;
    const regions = this.targets[0];
    const { effect, drawWrapper } = this.steps[index];
    engine.enableEffect(drawWrapper);
    engine.setState(false);
    this.quad.bindBuffers(effect);
    bindTargetTexture(effect, "regions", regions);
    bindTargetTexture(effect, "pieces", this.targets[2 - (index % 2)]);
    const { m } = scene.getProjectionMatrix();
    // A piece lies up to a pixel from its owner, and its filter reaches half a pixel further.
    const reach = Math.floor(this.reach + 1.4);
    effect.setFloat4("outlineFrame", regions.width, regions.height, reach, 2 / Math.abs(m[5] * regions.height));
    const forward = scene.useRightHandedSystem ? -1 : 1;
    const shift = engine.isNDCHalfZRange ? 0 : 0.5;
    const slope = forward * ((1 - shift) * m[10] + shift * m[11]);
    effect.setFloat4("outlineProjection", slope, (1 - shift) * m[14] + shift * m[15], forward * m[11], m[15]);
    effect.setFloat("outlineLogDepth", this.usesLogDepth ? 1 / Math.log2(scene.activeCamera!.maxZ + 1) : 0);
    effect.setFloat("outlineOpacity", redrawOpacity());
    this.quad.draw();
  }
}
