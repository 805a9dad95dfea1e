import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { ThinEngine } from "@babylonjs/core/Engines/thinEngine.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { treatAsCutOut } from "../../../src/babylon/alphaRules.js";
import { isSurfaceBatched } from "../../../src/babylon/instances.js";
import { opacityTextureOf } from "../../../src/babylon/materials.js";
import { forEachDraw, type Draw } from "../../../src/passes/draws.js";
import type { ShaderRequest } from "../../../src/plugin/shaderFeature.js";
import { keepHighlightMarks, marksHighlights } from "../../../src/babylon/highlightMarks.js";
import { blendOver, SubMeshPass, type PassState } from "../../../src/passes/subMeshPass.js";
import { disposeAfterUse } from "../../../src/textures/disposeAfterUse.js";
import { coverageFor, TransparencyModes, type Mode } from "./modes.js";
import { TransparencyStage, type TransparentHair } from "./transparencyStage.js";
import type { HairInternals, HairValues } from "../parameters.js";

/** The alpha at which Babylon's effect layers cut a mesh out. */
const layerCutoff = 0.4;
/** Less than one level of a byte. */
const invisible = 0.002;

const retiring = /* @__PURE__ */ new WeakMap<PBRBaseMaterial, HairTransparency>();

/** A pass for each side, since WebGPU may record the culling along with the draw. They share the core's shader. */
class Sides {
  private readonly back = new SubMeshPass();
  private readonly front = new SubMeshPass();

  constructor(
    private readonly material: PBRBaseMaterial,
    readonly state: PassState,
  ) {}

  readonly draw = (draw: Draw): void => {
    const { material, state } = this;
    state.faces = "back";
    if (!material.backFaceCulling) this.back.draw(draw, material, state);
    state.faces = "front";
    this.front.draw(draw, material, state);
  };

  release(): void {
    this.back.release();
    this.front.release();
  }
}

/**
 * Draws a hair material's alpha. Babylon is told that the material is alpha-tested, so that it draws the opaque core
 * with depth, and shadows and depth passes cut the cards out. No property of the material changes, so it clones,
 * saves and exports as it was.
 */
export class HairTransparency implements TransparentHair {
  private readonly fringe: Sides;
  private readonly marks: Sides;
  private readonly modes: TransparencyModes;
  private readonly restoreAlpha: () => void;
  private readonly leave: () => void;

  constructor(
    private readonly material: PBRBaseMaterial,
    private readonly parameters: HairValues & { isEnabled?: boolean },
    private readonly internals: HairInternals,
  ) {
    retiring.get(material)?.dispose();
    this.modes = new TransparencyModes(material, parameters);
    this.fringe = new Sides(material, { faces: "front", zOffset: 0 });
    this.marks = new Sides(material, { faces: "front", zOffset: 0, writesColor: false, writesDepth: false });
    // Shadows would otherwise ignore a transparency map.
    const cutOutTexture = () => {
      const opacity = opacityTextureOf(material);
      return parameters.isEnabled && opacity && !opacity.getAlphaFromRGB ? opacity : null;
    };
    this.restoreAlpha = treatAsCutOut(material, (mesh) => this.modes.of(mesh) !== "material", cutOutTexture);
    this.leave = TransparencyStage.join(material, this);
    this.selectCore();
  }

  prepare({ mesh, defines }: ShaderRequest): void {
    const mode = this.modes.of(mesh);
    this.internals.coverage = coverageFor(mode);
    if (mode === "material") return;
    // The hair's shader tests alpha itself. Babylon reads the albedo's alpha for its own test even if not asked to.
    defines.ALPHATEST = false;
    defines.ALPHAFROMALBEDO ||= this.material.needAlphaTesting();
  }

  beforeSurface(subMesh: SubMesh): void {
    const mode = this.modes.of(subMesh.getEffectiveMesh());
    this.internals.alphaRange.set(+this.hasFringe(mode), 2);
    this.startSampling(mode);
  }

  afterSurface(subMesh: SubMesh): boolean {
    const scene = this.material.getScene();
    this.stopSampling();
    const hasFringe = this.hasFringe(this.modes.of(subMesh.getEffectiveMesh())) && scene.getEngine().getColorWrite();
    if (hasFringe && marksHighlights(scene)) this.markFringe(subMesh);
    return hasFringe;
  }

  drawFringe(subMesh: SubMesh): void {
    const { material } = this;
    const scene = material.getScene();
    const engine = scene.getEngine();
    const mode = this.modes.of(subMesh.getEffectiveMesh());
    const { state } = this.fringe;
    const blend = material.alphaMode === Constants.ALPHA_COMBINE ? blendOver : material.alphaMode;
    state.blend = mode === "passes" ? blend : undefined;
    state.writesDepth = mode !== "passes";
    // The translucent mesh before this one has left its own mode.
    engine.setAlphaMode(Constants.ALPHA_DISABLE);
    const mask = keepHighlightMarks(scene);
    this.startSampling(mode);
    this.drawFrom(invisible, subMesh, this.fringe);
    this.stopSampling();
    engine.stencilState.mask = mask;
  }

  /** Gives the material its own alpha back, as soon as it has a shader for that. */
  retire(): void {
    this.modes.isRetired = true;
    retiring.set(this.material, this);
    disposeAfterUse(this.material.getScene(), this);
  }

  dispose(): void {
    if (retiring.get(this.material) !== this) return;
    retiring.delete(this.material);
    this.modes.dispose();
    this.restoreAlpha();
    this.fringe.release();
    this.marks.release();
    this.leave();
  }

  /** Whether the soft edge is drawn apart from the core. Scattered samples must not mark a highlight layer's stencil. */
  private hasFringe(mode: Mode): boolean {
    if (mode === "passes" || mode === "material") return mode === "passes";
    const scene = this.material.getScene();
    return marksHighlights(scene) && !scene.useOrderIndependentTransparency;
  }

  private startSampling(mode: Mode): void {
    const scene = this.material.getScene();
    const engine = scene.getEngine() as ThinEngine;
    // Babylon 9.0 cannot turn alpha into coverage.
    const hasSamples = mode === "alphaToCoverage" && engine.currentSampleCount > 1 && "setAlphaToCoverage" in engine;
    // Without multisampling, a still pattern stands in for coverage. The golden ratio spreads a moving one best.
    this.internals.dither.set(+!hasSamples, mode === "dither" ? (scene.getFrameId() * 0.618034) % 1 : 0);
    if (!hasSamples) return;
    engine.setAlphaToCoverage(true);
    // The covered samples would otherwise take the alpha too, and let the page show through.
    engine.setAlphaMode(Constants.ALPHA_REPLACE_COLOR, true);
  }

  private stopSampling(): void {
    if (this.internals.dither.x) return;
    const engine = this.material.getScene().getEngine() as ThinEngine;
    engine.setAlphaToCoverage(false);
    engine.setAlphaMode(Constants.ALPHA_DISABLE, true);
  }

  /** Gives the core's stencil mark to as much of the fringe as a highlight layer draws in its own pass. */
  private markFringe(subMesh: SubMesh): void {
    // The layer's own pass is not dithered.
    this.internals.dither.x = 0;
    this.drawFrom(layerCutoff / this.parameters.coreAlpha, subMesh, this.marks);
  }

  /** Draws what lies between the core and a share of its alpha. */
  private drawFrom(share: number, subMesh: SubMesh, sides: Sides): void {
    const scene = this.material.getScene();
    this.internals.alphaRange.set(share, 1);
    // Babylon skips the uniforms when one material and shader are drawn twice in a row.
    scene.resetCachedMaterial();
    forEachDraw(subMesh, isSurfaceBatched(subMesh), sides.draw);
    this.selectCore();
    scene.resetCachedMaterial();
  }

  /** The range between draws, which a ShadowDepthWrapper binds without a call to `beforeSurface`. */
  private selectCore(): void {
    this.internals.alphaRange.set(1, 2);
  }
}
