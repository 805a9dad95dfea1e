import type { Material } from "@babylonjs/core/Materials/material.js";
import { ShadowDepthWrapper } from "@babylonjs/core/Materials/shadowDepthWrapper.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { albedoTextureOf, opacityTextureOf } from "../../../src/babylon/materials.js";
import { requestUvs } from "../../../src/babylon/stockDefines.js";
import { reportError } from "../../../src/errors.js";
import { Gusts } from "../../../src/gusts.js";
import { sourceOf } from "../../../src/mesh/collectMeshes.js";
import type { Values } from "../../../src/parameters/parameter.js";
import { isMultisampled, viewportInPixels } from "../../../src/babylon/renderTarget.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../../src/plugin/characterPlugin.js";
import type { ShaderRequest } from "../../../src/plugin/shaderFeature.js";
import { shadowStep, shadowWrapper, vertexIndex } from "../../../src/shading/inputs.js";
import { supplyStrands } from "../../hair/index.js";
import { RootShiftInputs } from "../curves/rootShifts.js";
import fragment from "./fragment.glsl.js";
import { groomInternals, groomParameters, strandsPluginName } from "./parameters.js";
import { neighbourKinds, readRoots, ribbonsOf, type Ribbons } from "./ribbons.js";
import { largestMagnification } from "./magnification.js";
import { StrandDraw } from "./strandDraw.js";
import vertex from "./vertex.glsl.js";

const definition = {
  name: strandsPluginName,
  prefix: "groom",
  parameters: groomParameters,
  internals: groomInternals,
  vertex,
  fragment,
  inputs: [shadowStep, shadowWrapper, vertexIndex],
  shapesSurface: true,
  bindsPerMesh: true,
  // After the lighting model, whose colour it reads and whose light it dims, and before additions.
  order: 0.5,
};

/** However far away, this many strands are drawn. Fewer would change the outline. */
const leastStrands = 500;
/** Shadows are filtered, so they can do with coarser strands. */
const shadowCoarseness = 2.5;

export type HairStrandsPluginOptions = PluginOptions<typeof groomParameters>;

export interface HairStrandsPlugin extends Values<typeof groomParameters> {}

/** Draws the meshes of `CreateHairStrands`, which adds it to their material. */
export class HairStrandsPlugin extends CharacterPlugin<typeof groomParameters, typeof groomInternals> {
  private readonly gusts = new Gusts(this.material.getScene());
  private readonly shifts = new RootShiftInputs(this.name, this.internals.values, readRoots);
  private readonly shadows: ShadowDepthWrapper;

  constructor(material: Material, options?: HairStrandsPluginOptions) {
    super(material, definition, options);
    material.backFaceCulling = false;
    material.shadowDepthWrapper = this.shadows = new ShadowDepthWrapper(material, material.getScene());
    supplyStrands(this.material);
  }

  /** @internal */
  isEnabledOn(mesh: AbstractMesh): boolean {
    // This runs before any plugin prepares, so a HairPlugin that was added later never analyses the ribbons.
    supplyStrands(this.material);
    if (ribbonsOf(sourceOf(mesh).geometry)) {
      StrandDraw.of(sourceOf(mesh));
      return this.isEnabled;
    }
    reportError(this, this.name, `mesh "${mesh.name}" is not from CreateHairStrands. Give it another material.`);
    return false;
  }

  /** @internal */
  prepare({ mesh, defines, attributes }: ShaderRequest): void {
    this.internals.values.volume = ribbonsOf(sourceOf(mesh).geometry)!.texture;
    this.shifts.choose(sourceOf(mesh));
    requestUvs(defines);
    // A shader that may discard costs GPUs their early depth test, and most strands lie behind others.
    if (!albedoTextureOf(this.material)?.hasAlpha && !opacityTextureOf(this.material)) defines.ALPHATEST = false;
    for (const kind of neighbourKinds) attributes.add(kind);
  }

  /** @internal */
  beforeBind(subMesh: SubMesh): void {
    const mesh = subMesh.getRenderingMesh();
    const ribbons = ribbonsOf(mesh.geometry);
    if (!ribbons) return;
    this.shifts.bind(subMesh);
    const { values } = this.internals;
    const { min, size, cell, meanLength, rootDepth, width: fullWidth } = ribbons.volume;
    const halfHeight = 0.5 * viewportInPixels(mesh.getScene()).height;
    const width = this.width ?? fullWidth;
    const draw = StrandDraw.of(mesh);
    // A shadow map has no alpha, so there the strands keep their true width. With multisampling, edges need no blur.
    draw.isBlended = !subMesh.effect?.defines.includes("SM_FLOAT");
    const pixels = width * largestMagnification(mesh, draw.bone) * halfHeight;
    const share = this.thinOut(ribbons, draw, pixels / (this.minPixelWidth * (draw.isBlended ? 1 : shadowCoarseness)));
    const blur = draw.isBlended && !isMultisampled(mesh.getEngine());
    values.volume = ribbons.texture;
    values.corner.set(min.x, min.y, min.z, meanLength);
    values.size.set(size.x, size.y, size.z, width / share);
    values.view.set(halfHeight, +draw.isBlended, +blur, this.gusts.phaseOf(this));
    values.depth.set((this.selfShadow * width) / fullWidth, rootDepth, cell);
  }

  override dispose(forceDisposeTextures?: boolean): void {
    this.shadows.dispose();
    if (this.material.shadowDepthWrapper === this.shadows) this.material.shadowDepthWrapper = null;
    super.dispose(forceDisposeTextures);
  }

  /** Picks a range of strands whose ends fade out, so that none pops. @returns the share that is left */
  private thinOut({ count, verticesPerStrand }: Ribbons, draw: StrandDraw, wanted: number): number {
    // A snapshot keeps the range that it recorded, however near the camera comes.
    const isThinned = wanted < 1 && !this.material.getScene().getEngine().snapshotRendering;
    const share = isThinned ? Math.min(Math.max(wanted, leastStrands / count), 1) : 1;
    const middle = count / 2;
    const fade = middle * Math.min(0.2 * share, 2 * (1 - share)) + 0.01;
    const reach = middle * share + fade / 2;
    const first = Math.max(Math.floor(middle - reach), 0);
    draw.start = first * verticesPerStrand;
    draw.count = (count - 2 * first) * verticesPerStrand;
    this.internals.values.layout.set(verticesPerStrand, middle, reach, fade);
    return share;
  }
}

RegisterPlugin(HairStrandsPlugin, definition);
