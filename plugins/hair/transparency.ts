import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { ThinEngine } from "@babylonjs/core/Engines/thinEngine.js";
import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { ShaderRequest } from "../../src/plugin/shaderFeature.js";
import { keepHighlightMarks, marksHighlights } from "../../src/babylon/highlightMarks.js";
import { SubMeshPass, type PassState } from "../../src/passes/subMeshPass.js";
import { TransparencyStage, type TransparentHair } from "./transparencyStage.js";
import type { HairInternals, HairValues } from "./parameters.js";

type Mode = Exclude<HairValues["transparency"], "auto">;

const backFaces: PassState = { faces: "back", zOffset: 0 };
const frontFaces: PassState = { faces: "front", zOffset: 0 };
/** The alpha at which Babylon's effect layers cut a mesh out. */
const layerCutoff = 0.4;
/** Less than one level of a byte. */
const invisible = 0.002;

/** A pass for each side, since WebGPU may record the culling along with the draw. They share the core's shader. */
class Sides {
  readonly back = new SubMeshPass();
  readonly front = new SubMeshPass();

  release(mesh?: Mesh): void {
    this.back.release(mesh);
    this.front.release(mesh);
  }
}

/**
 * Draws a hair material's alpha. Babylon is told that the material is alpha-tested, so that it draws the opaque core
 * with depth, and shadows and depth passes cut the cards out. No property of the material changes, so it clones,
 * saves and exports as it was.
 */
export class HairTransparency implements TransparentHair {
  private readonly fringe = new Sides();
  private readonly marks = new Sides();
  private readonly stock: PBRBaseMaterial;
  private readonly leave: () => void;

  constructor(
    private readonly material: PBRBaseMaterial,
    private readonly parameters: HairValues & { isEnabled?: boolean },
    private readonly internals: HairInternals,
  ) {
    const stock = (this.stock = Object.getPrototypeOf(material) as PBRBaseMaterial);
    const isOurs = (mesh: AbstractMesh) => this.modeFor(mesh) !== "material";
    material.needAlphaBlendingForMesh = (mesh) => !isOurs(mesh) && stock.needAlphaBlendingForMesh.call(material, mesh);
    material.needAlphaTestingForMesh = (mesh) => isOurs(mesh) || stock.needAlphaTestingForMesh.call(material, mesh);
    // Shadows would otherwise ignore a transparency map.
    material.getAlphaTestTexture = () => {
      const opacity = material._opacityTexture;
      return parameters.isEnabled && opacity && !opacity.getAlphaFromRGB
        ? opacity
        : stock.getAlphaTestTexture.call(material);
    };
    this.leave = TransparencyStage.join(material, this);
    this.selectCore();
  }

  prepare({ mesh, defines }: ShaderRequest): void {
    const mode = this.modeFor(mesh);
    this.internals.coverage = mode === "material" || mode === "passes" ? mode : "samples";
    if (mode === "material") return;
    // The hair's shader tests alpha itself. Babylon reads the albedo's alpha for its own test even if not asked to.
    defines.ALPHATEST = false;
    defines.ALPHAFROMALBEDO ||= this.material.needAlphaTesting();
  }

  beforeSurface(subMesh: SubMesh): void {
    const mode = this.modeFor(subMesh.getEffectiveMesh());
    this.internals.alphaRange.set(+this.hasFringe(mode), 2);
    this.startSampling(mode);
  }

  afterSurface(subMesh: SubMesh): boolean {
    const scene = this.material.getScene();
    this.stopSampling();
    const hasFringe = this.hasFringe(this.modeFor(subMesh.getEffectiveMesh())) && scene.getEngine().getColorWrite();
    if (hasFringe && marksHighlights(scene)) this.markFringe(subMesh);
    return hasFringe;
  }

  drawFringe(subMesh: SubMesh): void {
    const { material } = this;
    const scene = material.getScene();
    const engine = scene.getEngine();
    const mode = this.modeFor(subMesh.getEffectiveMesh());
    engine.setAlphaMode(mode === "passes" ? material.alphaMode : Constants.ALPHA_DISABLE);
    const mask = keepHighlightMarks(scene);
    this.startSampling(mode);
    this.drawFrom(invisible, subMesh, this.fringe);
    this.stopSampling();
    engine.stencilState.mask = mask;
  }

  release(mesh?: Mesh): void {
    this.fringe.release(mesh);
    this.marks.release(mesh);
  }

  dispose(): void {
    const material: Partial<PBRBaseMaterial> = this.material;
    delete material.needAlphaBlendingForMesh;
    delete material.needAlphaTestingForMesh;
    delete material.getAlphaTestTexture;
    this.release();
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
    const engine = this.material.getScene().getEngine();
    const writesDepth = engine.getDepthWrite();
    engine.setColorWrite(false);
    engine.setDepthWrite(false);
    // The layer's own pass is not dithered.
    this.internals.dither.x = 0;
    this.drawFrom(layerCutoff / this.parameters.coreAlpha, subMesh, this.marks);
    engine.setDepthWrite(writesDepth);
    engine.setColorWrite(true);
  }

  /** Draws what lies between the core and a share of its alpha. */
  private drawFrom(share: number, subMesh: SubMesh, { back, front }: Sides): void {
    const { material } = this;
    const scene = material.getScene();
    const mesh = subMesh.getRenderingMesh();
    const instances = mesh._getInstancesRenderList(subMesh._id, !!subMesh.getReplacementMesh());
    const batch = mesh.hasThinInstances || instances.hardwareInstancedRendering[subMesh._id] ? instances : null;
    const placed = subMesh.getEffectiveMesh();
    this.internals.alphaRange.set(share, 1);
    // Babylon skips the uniforms when one material and shader are drawn twice in a row.
    scene.resetCachedMaterial();
    if (!material.backFaceCulling) back.draw(subMesh, material, backFaces, placed, batch);
    front.draw(subMesh, material, frontFaces, placed, batch);
    this.selectCore();
    scene.resetCachedMaterial();
  }

  /** The range between draws, which a ShadowDepthWrapper binds without a call to `beforeSurface`. */
  private selectCore(): void {
    this.internals.alphaRange.set(1, 2);
  }

  private modeFor(mesh: AbstractMesh): Mode {
    const { material, parameters } = this;
    // A fading mesh has no opaque core.
    if (!parameters.isEnabled || mesh.visibility < 1) return "material";
    const mode = parameters.transparency;
    if (mode !== "auto" && mode !== "passes") return mode;
    // Depth peeling puts every layer in order by itself, and knows nothing of these passes.
    if (material.getScene().useOrderIndependentTransparency) return "material";
    return mode === "passes" || this.stock.needAlphaBlendingForMesh.call(material, mesh) ? "passes" : "material";
  }
}
