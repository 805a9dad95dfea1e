import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { reportError } from "../../src/errors.js";
import { requestSmoothNormals } from "../../src/mesh/smoothNormalAttribute.js";
import { requestVertexColors } from "../../src/mesh/vertexColors.js";
import { ParameterSet } from "../../src/parameters/parameterSet.js";
import type { Defines } from "../../src/parameters/shaderBinding.js";
import type { FeatureOwner, ShaderRequest } from "../../src/plugin/shaderFeature.js";
import { ShaderHost } from "../../src/plugin/shaderHost.js";
import { flatColorInsertions, keepsColorFlat, writesLinearColor } from "../../src/shading/flatColor.js";
import { dropLighting } from "../../src/shading/stockDefines.js";
import fragment from "./fragment.glsl.js";
import { outlineInternals, outlineParameters } from "./parameters.js";
import vertex from "./vertex.glsl.js";

export const rendererName = "ToonOutlineRenderer";

const definition = {
  name: rendererName,
  prefix: "outline",
  parameters: outlineParameters,
  internals: outlineInternals,
  vertex,
  fragment,
  insertions: (wgsl: boolean) => flatColorInsertions("OUTLINE_FLAT_COLOR", "outlineFlatColor", wgsl),
  shapesSurface: true,
  // Last: it inflates the displaced surface and replaces the finished colour.
  order: 100,
};

type OutlineValues = ParameterSet<typeof outlineParameters>;

const idle: OutlineValues = new ParameterSet(rendererName, outlineParameters, { isEnabled: false });
const features = new WeakMap<PBRBaseMaterial, HullFeature>();

const selectChannel = (mask: Vector4, channel: string) =>
  mask.set(+(channel === "red"), +(channel === "green"), +(channel === "blue"), +(channel === "alpha"));

/** The hull's shader code on one material. It is off except while a hull is being drawn. */
export class HullFeature implements FeatureOwner {
  parameters = idle;
  readonly internals = new ParameterSet(rendererName, outlineInternals);
  private readonly flatColor = new Color3();
  private lastStyle = idle;

  static find(material: PBRBaseMaterial): HullFeature | undefined {
    return features.get(material);
  }

  /** This rebuilds the material's uniform buffer, so never call it while a frame is being drawn. */
  static attach(material: PBRBaseMaterial): void {
    if (features.has(material)) return;
    const feature = new HullFeature(material);
    features.set(material, feature);
    ShaderHost.of(material).add(definition, feature);
  }

  private constructor(readonly material: PBRBaseMaterial) {}

  get isEnabled(): boolean {
    return this.parameters.values.isEnabled;
  }

  get dropsLighting(): boolean {
    return this.parameters.values.lightingMix === null;
  }

  begin(style: OutlineValues): void {
    // Babylon skips the uniforms when one material and shader are drawn twice in a row.
    if (style !== this.lastStyle) this.material.getScene().resetCachedMaterial();
    this.parameters = this.lastStyle = style;
  }

  end(): void {
    this.parameters = idle;
  }

  prepare(request: ShaderRequest): void {
    const { albedoMix, fadesWhenThin } = this.parameters.values;
    // Another plugin may cut the surface, and the hull with it.
    const isCut = ShaderHost.of(this.material).features.some(
      (other) =>
        other.owner !== this && other.isEnabled && other.definition.shapesSurface && !other.definition.keepsAlpha,
    );
    const isFlat =
      this.dropsLighting && albedoMix === null && !fadesWhenThin && !isCut && keepsColorFlat(request.defines);
    this.internals.values.flatColor = isFlat ? this.flatColor : null;
    if (this.dropsLighting) dropLighting(request.defines);
    if (this.parameters.values.closesHardEdges) requestSmoothNormals(request);
    if (this.parameters.values.widthVertexChannel === "none" || requestVertexColors(request)) return;
    const problem = `mesh "${request.mesh.name}" has no vertex colours, so its line has the full width. Paint them, or set widthVertexChannel to "none".`;
    reportError(this, rendererName, problem);
  }

  beforeBind(subMesh: SubMesh): void {
    const scene = this.material.getScene();
    const { color, widthVertexChannel, widthTextureChannel } = this.parameters.values;
    const { values } = this.internals;
    const engine = scene.getEngine();
    values.viewportHeight = engine.getRenderHeight() * (engine.currentViewport?.height ?? 1);
    values.flatColor = this.flatColor.copyFrom(color);
    if (!writesLinearColor(subMesh.materialDefines as unknown as Defines)) {
      color.toGammaSpaceToRef(this.flatColor, engine.useExactSrgbConversions);
      this.flatColor.clampToRef(0, 1, this.flatColor);
    }
    selectChannel(values.vertexMask, widthVertexChannel);
    selectChannel(values.textureMask, widthTextureChannel);
  }
}
