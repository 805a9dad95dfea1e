import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { albedoColorOf, albedoTextureOf } from "../../src/babylon/materials.js";
import { reportError } from "../../src/errors.js";
import type { VertexTable } from "../../src/mesh/vertexTable.js";
import { requestVertexColors } from "../../src/plugin/vertexColors.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import type { Defines } from "../../src/parameters/shaderBinding.js";
import { viewportInPixels } from "../../src/babylon/renderTarget.js";
import type { FeatureOwner, ShaderRequest } from "../../src/plugin/shaderFeature.js";
import { ShaderHost } from "../../src/plugin/shaderHost.js";
import {
  dropLighting,
  dropSceneOutputs,
  keepsColorFlat,
  switchOff,
  writesLinearColor,
} from "../../src/babylon/stockDefines.js";
import { instanceColor, instanceIndex, under, vertexIndex } from "../../src/shading/inputs.js";
import { flatOutput, pulledVertices, reworkedOutput } from "../../src/shading/passInputs.js";
import type { RibbonData } from "./edges/ribbonData.js";
import fragment from "./fragment.glsl.js";
import { facingEdgeOf } from "./facingEdge.js";
import type { Outline } from "./outline.js";
import { outlineInternals, outlineParameters, rendererName } from "./parameters.js";
import vertex from "./vertex.glsl.js";

const definition = {
  name: rendererName,
  prefix: "outline",
  parameters: outlineParameters,
  internals: outlineInternals,
  vertex,
  fragment,
  inputs: [
    under("OUTLINE_PASS_RIBBONS", pulledVertices(4, "outlineSelect", "outlineAttribute")),
    under("OUTLINE_DIRECTIONS", vertexIndex),
    under("OUTLINE_PASS_REGIONS", instanceIndex),
    under("OUTLINE_IS_TINTED_BY_VERTEX", instanceColor),
    under("OUTLINE_REWORKS_OUTPUT", reworkedOutput("outlineRework")),
    under("OUTLINE_FLAT_COLOR", flatOutput("outlineFlatInk", "outlineRework")),
  ],
  shapesSurface: true,
  // Last: it inflates the displaced surface and replaces the finished colour.
  order: 100,
};

export type ExtraPass = "hull" | "ribbons" | "regions";

const idle = new ParameterSet(rendererName, outlineParameters);

const selectChannel = (mask: Vector4, channel: string) =>
  mask.set(+(channel === "red"), +(channel === "green"), +(channel === "blue"), +(channel === "alpha"));

/** The lines' shader code on one material. It is off except in an extra pass and on meshes with an N·V edge. */
export class InkFeature implements FeatureOwner {
  parameters = idle;
  /** What is being drawn. */
  outline?: Outline;
  ribbons?: RibbonData;
  readonly internals = new ParameterSet(rendererName, outlineInternals);
  private readonly flatColor = new Color3();
  private pass?: ExtraPass;
  private directions?: VertexTable;
  private readonly last: { outline?: Outline; directions?: VertexTable } = {};

  constructor(readonly material: PBRBaseMaterial) {
    ShaderHost.of(material).add(definition, this);
  }

  /** Changes whenever the pass needs another shader. */
  get version(): number {
    return 2 * this.outline!.version + (this.directions || this.dropsMorphs ? 1 : 0);
  }

  get dropsMorphs(): boolean {
    return !!this.ribbons?.holdsMorphs;
  }

  get isEnabled(): boolean {
    return !!this.pass;
  }

  get dropsLighting(): boolean {
    return !!this.pass && this.parameters.values.lightingMix === null;
  }

  isEnabledOn(mesh: AbstractMesh): boolean {
    if (!this.pass) this.use(facingEdgeOf(mesh));
    return !!this.outline;
  }

  /** @param inflation multiplies the hull's width */
  begin(outline: Outline, pass: ExtraPass, ribbons?: RibbonData, directions?: VertexTable, inflation = 1): void {
    const { last } = this;
    const { values } = this.internals;
    // Babylon skips the uniforms when one material and shader are drawn twice in a row.
    const isSame = outline === last.outline && directions === last.directions && inflation === values.inflation;
    const isShared = isSame && pass === "hull" && !outline.wobble && !outline.widthVariation;
    if (!isShared) this.material.getScene().resetCachedMaterial();
    this.pass = pass;
    this.ribbons = ribbons;
    this.directions = last.directions = directions;
    values.inflation = inflation;
    if (directions) {
      values.directions = directions.texture;
      values.directionsShape = directions.shape;
    }
    if (ribbons) {
      values.edges = ribbons.table.texture;
      values.edgeLayout = ribbons.layout;
      values.slotsLow = ribbons.slots[0];
      values.slotsHigh = ribbons.slots[1];
    }
    this.use((last.outline = outline));
  }

  end(): void {
    const { values } = this.internals;
    this.pass = this.ribbons = this.directions = undefined;
    values.edges = values.directions = values.albedoTexture = null;
    this.use(undefined);
  }

  prepare(request: ShaderRequest): void {
    const { defines, mesh } = request;
    const { albedoMix, fadesWhenThin, colorBoundaries, widthTexture, widthVertexChannel } = this.parameters.values;
    const { pass } = this;
    const { values } = this.internals;
    if (pass === "regions") dropSceneOutputs(defines);
    if (pass === "ribbons") {
      // A ribbon has no sides and no tangents, and is always blended by its plain alpha.
      switchOff(defines, "TWOSIDEDLIGHTING BUMP PARALLAX PARALLAXOCCLUSION CLEARCOAT_BUMP ANISOTROPIC");
      switchOff(defines, "PREMULTIPLYALPHA");
    }
    // Another plugin may cut the surface, and the lines with it.
    const isCut = ShaderHost.of(this.material).features.some(
      ({ owner, definition: { shapesSurface, keepsAlpha } }) =>
        owner !== this && shapesSurface && !keepsAlpha && (owner.isEnabledOn?.(mesh) ?? owner.isEnabled),
    );
    const albedo = defines.ALBEDO ? albedoTextureOf(this.material) : null;
    // Vertex hooks see only the first two UV sets.
    const isByVertex =
      albedoMix !== null && this.parameters.values.albedoFromVertices && (albedo?.coordinatesIndex ?? 0) < 2;
    const needsSurface = !this.dropsLighting || (albedoMix !== null && !isByVertex) || fadesWhenThin || isCut;
    const isFlat = !needsSurface && keepsColorFlat(defines);
    values.isTintedByVertex = isByVertex;
    values.encodesTint = isByVertex && isFlat && !writesLinearColor(defines);
    values.albedoTexture = isByVertex ? albedo : null;
    values.pass = pass ?? "facing";
    values.flatColor = isFlat ? this.flatColor : null;
    values.isMasked = pass === "hull" && (!!widthTexture || widthVertexChannel !== "none");
    values.reworksOutput = values.isMasked || pass === "regions" || (pass === "ribbons" && isFlat);
    if (this.dropsLighting) dropLighting(defines);
    if (pass === "regions" && colorBoundaries) requestVertexColors(request);
    if (widthVertexChannel === "none" || requestVertexColors(request)) return;
    const problem = `mesh "${mesh.name}" has no vertex colours, so its line has the full width. Paint them, or set widthVertexChannel to "none".`;
    reportError(this, rendererName, problem);
  }

  beforeBind(subMesh: SubMesh): void {
    const mesh = subMesh.getRenderingMesh();
    this.isEnabledOn(mesh);
    const { color, widthVertexChannel, widthTextureChannel, noiseFrequency } = this.parameters.values;
    const { values } = this.internals;
    const engine = mesh.getEngine();
    values.viewportHeight = viewportInPixels(mesh.getScene()).height;
    values.noiseScale = noiseFrequency / (this.outline?.sizes.get(mesh) ?? 1);
    const defines = subMesh.materialDefines as unknown as Defines;
    values.albedoTexture = defines.OUTLINE_ALBEDO_TEXTURE ? albedoTextureOf(this.material) : null;
    albedoColorOf(this.material).scaleToRef(values.albedoTexture?.level ?? 1, values.albedoColor);
    values.flatColor = this.flatColor.copyFrom(color);
    if (!writesLinearColor(defines)) {
      color.toGammaSpaceToRef(this.flatColor, engine.useExactSrgbConversions);
      this.flatColor.clampToRef(0, 1, this.flatColor);
    }
    selectChannel(values.vertexMask, widthVertexChannel);
    selectChannel(values.textureMask, widthTextureChannel);
  }

  dispose(): void {
    ShaderHost.find(this.material)?.remove(this);
  }

  private use(outline: Outline | undefined): void {
    this.outline = outline;
    this.parameters = outline?.parameters ?? idle;
  }
}
