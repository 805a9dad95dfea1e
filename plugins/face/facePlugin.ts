import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { IShadowLight } from "@babylonjs/core/Lights/shadowLight.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { CharacterMaterialError, reportCaught, reportError } from "../../src/errors.js";
import type { Values } from "../../src/parameters/parameter.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import type { ShaderRequest } from "../../src/plugin/shaderFeature.js";
import { shadowStep } from "../../src/shading/inputs.js";
import { findHeadBone } from "../parts/index.js";
import fragment from "./fragment.glsl.js";
import { findHead, type Head } from "./head.js";
import { isHeadMap } from "./headMap.js";
import { faceInternals, faceParameters } from "./parameters.js";
import vertex from "./vertex.glsl.js";

const definition = {
  name: "FacePlugin",
  prefix: "face",
  parameters: faceParameters,
  internals: faceInternals,
  vertex,
  fragment,
  inputs: [shadowStep],
  bindsPerMesh: true,
  // Before the lighting model reads the albedo and the normal.
  order: -10,
};

export type FaceOptions = PluginOptions<typeof faceParameters>;

export interface FacePlugin extends Values<typeof faceParameters> {}

/** Puts everything far outside the head, which leaves normal shading. */
const noHead: Head = { toHead: /* @__PURE__ */ Matrix.Translation(0, -1e9, 0), chin: 0, nose: 0 };

/** Copies `value` into `known`, and says whether that changed it. */
function track(known: Vector3, value: Vector3 | null): boolean {
  if (value ? known.equals(value) : known.x === Infinity) return false;
  if (value) known.copyFrom(value);
  else known.x = Infinity;
  return true;
}

/** Shades a face as it is drawn: one clean shadow that turns with the head, whatever the mesh's normals. */
export class FacePlugin extends CharacterPlugin<typeof faceParameters, typeof faceInternals> {
  private heads = new WeakMap<AbstractMesh, Head & { bone?: Bone; geometry: unknown; skeleton: unknown }>();
  /** The options that `heads` were measured with. Vectors can change in place, so they are compared for each draw. */
  private readonly measured = { forward: new Vector3(), up: new Vector3(), center: new Vector3(), radius: NaN };

  constructor(material: Material, options?: FaceOptions) {
    super(material, definition, options);
  }

  /** @internal */
  prepare({ mesh, defines }: ShaderRequest): void {
    const { shadowTexture, fringeTexture, noseLightColor } = this;
    const { values } = this.internals;
    values.painted = shadowTexture && !isHeadMap(shadowTexture) ? shadowTexture : null;
    values.needsFrame = !!(shadowTexture ?? fringeTexture ?? noseLightColor) || this.featureShade !== null;
    values.hasBone = !!findHeadBone(mesh) && !mesh.bakedVertexAnimationManager;
    if (!defines.CM_MODEL && (shadowTexture ?? fringeTexture)) {
      const problem = `shadowTexture and fringeTexture need a lighting model. Add a ToonPlugin to material "${this.material.name}".`;
      reportError(this, this.name, problem);
    }
    if (fringeTexture && !isHeadMap(fringeTexture)) {
      const problem = `fringeTexture must come from BakeFringeTextureAsync. Put a painted shadow in ToonPlugin's shiftTexture.`;
      reportError(this, this.name, problem);
    }
  }

  /** @internal */
  beforeBind(subMesh: SubMesh): void {
    const mesh = subMesh.getRenderingMesh();
    const { toHead, chin, nose, bone } = this.headOf(mesh);
    const { values } = this.internals;
    values.toHead.copyFrom(toHead);
    values.landmarks.set(chin, nose, this.shadowLightSide === "right" ? 1 : -1);
    if (bone) {
      Matrix.FromArrayToRef(bone.getSkeleton().getTransformMatrices(mesh), 16 * bone.getIndex(), values.boneWorld);
      // Vertices skinned on the CPU arrive posed.
      if (!mesh.computeBonesUsingShaders) {
        values.boneWorld.invertToRef(values.toHead).multiplyToRef(toHead, values.toHead);
        values.boneWorld.copyFrom(Matrix.IdentityReadOnly);
      }
      values.boneWorld.multiplyToRef(subMesh.getEffectiveMesh().getWorldMatrix(), values.boneWorld);
    }
    this.aimAtCaster(mesh);
  }

  private headOf(mesh: AbstractMesh): Head & { bone?: Bone } {
    const { measured, forward, up, center, radius } = this;
    const changes = +track(measured.forward, forward) + +track(measured.up, up) + +track(measured.center, center);
    if (changes || measured.radius !== (radius ?? 0)) this.heads = new WeakMap();
    measured.radius = radius ?? 0;
    let head = this.heads.get(mesh);
    const { geometry, skeleton } = mesh;
    if (head?.geometry !== geometry || head.skeleton !== skeleton) {
      head = { ...this.measure(mesh), bone: findHeadBone(mesh), geometry, skeleton };
      this.heads.set(mesh, head);
    }
    return head;
  }

  private measure(mesh: AbstractMesh): Head {
    try {
      return findHead(this.name, mesh, this);
    } catch (error) {
      if (!(error instanceof CharacterMaterialError)) throw error;
      reportCaught(this, this.name, error);
      return noHead;
    }
  }

  private aimAtCaster(mesh: AbstractMesh): void {
    const { values } = this.internals;
    let strongest: IShadowLight | undefined;
    for (const light of mesh.lightSources) {
      const casts = light.shadowEnabled && light.getShadowGenerators()?.size;
      if (casts && light.intensity > (strongest?.intensity ?? 0)) strongest = light as IShadowLight;
    }
    values.isCasterNear = +(!!strongest && strongest.getClassName() !== "DirectionalLight");
    if (!strongest) values.caster.setAll(0);
    else if (values.isCasterNear)
      strongest.getAbsolutePosition().subtractToRef(mesh.getScene().floatingOriginOffset, values.caster);
    else if (strongest.computeTransformedInformation()) strongest.transformedDirection.negateToRef(values.caster);
    else strongest.direction.negateToRef(values.caster);
  }
}

RegisterPlugin(FacePlugin, definition);
