import type { IStencilState } from "@babylonjs/core/States/IStencilState.js";
import type { Light } from "@babylonjs/core/Lights/light.js";
import { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { _InstancesBatch, Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { bindWithMotion } from "../babylon/bindWithMotion.js";
import { markStale } from "../babylon/shaderChoice.js";

/** The fixed-function state of a pass. Blending and depth writing are the caller's. */
export interface PassState {
  /** The faces to draw, relative to those that the material draws. */
  faces: "front" | "back" | "both";
  /** Added to the material's `zOffset`. */
  zOffset: number;
  stencil?: IStencilState;
  /** How many times a draw without a batch repeats the submesh, as hardware instances. */
  copies?: number;
}

/** Babylon calls this only between draws that are not batched. */
const unused = () => {};

/** Changes with a surface's shader and, where WebGPU records each draw with its buffers, whenever Babylon drops that record. */
const stampOf = ({ effect, drawContext }: DrawWrapper): unknown =>
  effect?.getEngine().compatibilityMode === false ? (drawContext as { buffers?: object }).buffers : effect;

/** The shader of one submesh in one of Babylon's render passes, and what it was chosen for. */
interface Variant {
  readonly wrapper: DrawWrapper;
  readonly surface: DrawWrapper;
  readonly material: Material;
  surfaceEffect: unknown;
  isInstanced: boolean;
  version: number;
  lighting: number;
  lights: readonly Light[];
}

/** A number that changes when a mesh gains or loses a light, a shadow or the environment. */
function lightingOf(mesh: Mesh): number {
  const { lightSources, receiveShadows } = mesh;
  let hash = mesh.getScene().environmentTexture?.uniqueId ?? -1;
  for (let index = 0; index < lightSources.length; index++) {
    const light = lightSources[index];
    const shadow = receiveShadows && light.shadowEnabled ? light.getShadowGenerator()?.getShadowMap() : null;
    hash = (Math.imul(Math.imul(hash, 8191) + light.uniqueId + 1, 8191) + (shadow?.uniqueId ?? 0)) & 0x3fffffff;
  }
  return hash;
}

const isDisposed = (light: Light) => light.isDisposed();

/** Has the material choose a variant's shader. */
function prepare({ wrapper, material }: Variant, subMesh: SubMesh, isInstanced: boolean): boolean {
  subMesh._setMainDrawWrapperOverride(wrapper);
  // A ShadowDepthWrapper casts shadows with the last shader that it hears of, which must stay the surface's.
  const observed = material as unknown as { _onEffectCreatedObservable: unknown };
  const observable = observed._onEffectCreatedObservable;
  observed._onEffectCreatedObservable = null;
  try {
    return material.isReadyForSubMesh(subMesh.getRenderingMesh(), subMesh, isInstanced);
  } finally {
    observed._onEffectCreatedObservable = observable;
    subMesh._setMainDrawWrapperOverride(null);
  }
}

/**
 * Draws submeshes a second time with their own PBR material under other defines. Skinning, morphs, instances, alpha,
 * fog, clip planes and users' own plugins then follow by themselves. The caller switches its plugin to the pass
 * around `isReady` and `draw`.
 */
export class SubMeshPass {
  private readonly variants = new Map<SubMesh, (Variant | undefined)[]>();
  /** The keys of `variants`, by the mesh that draws them. */
  private readonly subMeshes = new Map<Mesh, Set<SubMesh>>();
  private version = 0;

  /** Has every submesh choose its shader again. Changes to the material are noticed without this. */
  invalidate(): void {
    this.version++;
  }

  isReady(subMesh: SubMesh, material: Material, isInstanced: boolean): boolean {
    return this.update(this.variantOf(subMesh, material), subMesh, isInstanced);
  }

  /**
   * @param placed gives the world matrix: the submesh's mesh or one of its instances
   * @param batch the instances to draw in one call, or null for `placed` alone
   */
  draw(
    subMesh: SubMesh,
    material: Material,
    state: PassState,
    placed: AbstractMesh,
    batch: _InstancesBatch | null,
  ): void {
    const variant = this.variantOf(subMesh, material);
    if (!this.update(variant, subMesh, !!batch)) return;
    const mesh = subMesh.getRenderingMesh();
    const scene = mesh.getScene();
    const engine = scene.getEngine();
    const { wrapper } = variant;
    const effect = wrapper.effect!;

    const isClockwise = material._getEffectiveOrientation(mesh) === Material.ClockWiseSideOrientation;
    const reverse = isClockwise !== placed._getWorldMatrixDeterminant() < 0;
    const cullBack = (material.cullBackFaces !== !!scene._mirroredCameraPosition) !== (state.faces === "back");
    const { prePassRenderer } = scene;
    prePassRenderer?.bindAttachmentsForEffect(effect, subMesh);
    engine.enableEffect(wrapper);
    const { zOffset, zOffsetUnits, fillMode } = material;
    engine.setState(
      state.faces !== "both",
      zOffset + state.zOffset,
      false,
      reverse,
      cullBack,
      state.stencil,
      zOffsetUnits + state.zOffset,
    );
    subMesh._setMainDrawWrapperOverride(wrapper);
    try {
      if (!batch) mesh._bind(subMesh, effect, fillMode, false);
      bindWithMotion(material, subMesh, placed);
      if (batch) mesh._processRendering(mesh, subMesh, effect, fillMode, batch, true, unused);
      else mesh._draw(subMesh, fillMode, state.copies);
      material.unbind();
    } finally {
      subMesh._setMainDrawWrapperOverride(null);
      prePassRenderer?.restoreAttachments();
    }
  }

  /** Frees the shaders of one mesh, or of all. */
  release(mesh?: Mesh): void {
    for (const each of mesh ? [mesh] : this.subMeshes.keys()) {
      this.subMeshes.get(each)?.forEach((subMesh) => this.forget(subMesh));
      this.subMeshes.delete(each);
    }
  }

  private forget(subMesh: SubMesh): void {
    this.variants.get(subMesh)?.forEach((variant) => variant?.wrapper.dispose());
    this.variants.delete(subMesh);
  }

  /** @returns whether the variant can be drawn */
  private update(variant: Variant, subMesh: SubMesh, isInstanced: boolean): boolean {
    const { wrapper, surface } = variant;
    const mesh = subMesh.getRenderingMesh();
    const isStandIn = variant.material !== subMesh.getMaterial();
    // Babylon marks only its own draw wrappers as dirty. A new shader for the surface shows that it did, but the
    // surface of a stand-in may ignore the lighting.
    const lighting = isStandIn ? lightingOf(mesh) : 0;
    const isStale =
      variant.surfaceEffect !== stampOf(surface) ||
      variant.version !== this.version ||
      variant.isInstanced !== isInstanced ||
      variant.lighting !== lighting;
    const defines = typeof wrapper.defines === "object" ? wrapper.defines : null;
    if (isStale) {
      markStale(wrapper);
      // The old shader, which is otherwise drawn until the new one is compiled, would read that light's buffer.
      if (variant.lights.some(isDisposed)) defines?.markAsLightDirty(true);
      variant.surfaceEffect = stampOf(surface);
      variant.version = this.version;
      variant.isInstanced = isInstanced;
      variant.lighting = lighting;
      variant.lights = mesh.lightSources.slice();
    } else if (wrapper._wasPreviouslyReady && !defines?.isDirty && !isStandIn) return true;
    return prepare(variant, subMesh, isInstanced);
  }

  private variantOf(subMesh: SubMesh, material: Material): Variant {
    const { currentRenderPassId } = material.getScene().getEngine();
    const variant = this.variants.get(subMesh)?.[currentRenderPassId];
    // A new wrapper for the surface means new define names or a new uniform layout.
    const isCurrent = variant?.surface === subMesh._drawWrapper && variant.material === material;
    return isCurrent ? variant : this.createVariant(subMesh, material);
  }

  private createVariant(subMesh: SubMesh, material: Material): Variant {
    const engine = material.getScene().getEngine();
    const variants = this.variants.get(subMesh) ?? this.addSubMesh(subMesh);
    // Babylon drops the surface's wrapper along with a render target, such as that of a screenshot.
    variants.forEach((variant, passId) => {
      if (passId !== engine.currentRenderPassId && variant?.surface === subMesh._drawWrappers[passId]) return;
      variant?.wrapper.dispose();
      variants[passId] = undefined;
    });
    return (variants[engine.currentRenderPassId] = {
      wrapper: new DrawWrapper(engine),
      surface: subMesh._drawWrapper,
      material,
      surfaceEffect: null,
      isInstanced: false,
      version: -1,
      lighting: 0,
      lights: [],
    });
  }

  private addSubMesh(subMesh: SubMesh): (Variant | undefined)[] {
    const mesh = subMesh.getRenderingMesh();
    const siblings = this.subMeshes.get(mesh) ?? new Set();
    // New vertices or indices replace a mesh's submeshes, and nothing announces it.
    for (const sibling of siblings) {
      const present = sibling.getMesh().subMeshes as SubMesh[] | undefined;
      if (present?.[sibling._id] === sibling || present?.includes(sibling)) continue;
      siblings.delete(sibling);
      this.forget(sibling);
    }
    this.subMeshes.set(mesh, siblings.add(subMesh));
    const variants: Variant[] = [];
    this.variants.set(subMesh, variants);
    return variants;
  }
}
