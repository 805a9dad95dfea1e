import type { IStencilState } from "@babylonjs/core/States/IStencilState.js";
import { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { _InstancesBatch, Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { bindWithMotion } from "../mesh/bindWithMotion.js";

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

/** Has a draw wrapper choose its shader again, even under a frozen material. */
export function markStale(wrapper: DrawWrapper | undefined): void {
  if (!wrapper?.defines || typeof wrapper.defines === "string") return;
  wrapper.defines.markAllAsDirty();
  wrapper.defines._renderId = -1;
  wrapper._wasPreviouslyReady = false;
}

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
}

/**
 * Draws submeshes a second time with their own PBR material under other defines. Skinning, morphs, instances, alpha,
 * fog, clip planes and users' own plugins then follow by themselves. The caller switches its plugin to the pass
 * around `isReady` and `draw`.
 */
export class SubMeshPass {
  private readonly variants = new Map<SubMesh, (Variant | undefined)[]>();
  private version = 0;

  /** Has every submesh choose its shader again. Changes to the material are noticed without this. */
  invalidate(): void {
    this.version++;
  }

  isReady(subMesh: SubMesh, material: Material, isInstanced: boolean): boolean {
    const variant = this.variantOf(subMesh, material);
    const { wrapper, surface } = variant;
    // Babylon marks only its own draw wrappers as dirty. A new shader for the surface shows that it did.
    const isStale =
      variant.surfaceEffect !== stampOf(surface) ||
      variant.version !== this.version ||
      variant.isInstanced !== isInstanced;
    const defines = typeof wrapper.defines === "object" ? wrapper.defines : null;
    if (!isStale && wrapper._wasPreviouslyReady && !defines?.isDirty && material === subMesh.getMaterial()) return true;
    if (isStale) markStale(wrapper);
    variant.surfaceEffect = stampOf(surface);
    variant.version = this.version;
    variant.isInstanced = isInstanced;
    subMesh._setMainDrawWrapperOverride(wrapper);
    // A ShadowDepthWrapper casts shadows with the last shader that it hears of, which must stay the surface's.
    const observed = material as unknown as { _onEffectCreatedObservable: unknown };
    const observable = observed._onEffectCreatedObservable;
    observed._onEffectCreatedObservable = null;
    const isReady = material.isReadyForSubMesh(subMesh.getRenderingMesh(), subMesh, isInstanced);
    observed._onEffectCreatedObservable = observable;
    subMesh._setMainDrawWrapperOverride(null);
    return isReady;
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
    if (!this.isReady(subMesh, material, !!batch)) return;
    const mesh = subMesh.getRenderingMesh();
    const scene = mesh.getScene();
    const engine = scene.getEngine();
    const { wrapper } = this.variantOf(subMesh, material);
    const effect = wrapper.effect!;

    const isClockwise = material._getEffectiveOrientation(mesh) === Material.ClockWiseSideOrientation;
    const reverse = isClockwise !== placed._getWorldMatrixDeterminant() < 0;
    const cullBack = (material.cullBackFaces !== !!scene._mirroredCameraPosition) !== (state.faces === "back");
    scene.prePassRenderer?.bindAttachmentsForEffect(effect, subMesh);
    subMesh._setMainDrawWrapperOverride(wrapper);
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
    if (!batch) mesh._bind(subMesh, effect, fillMode, false);
    bindWithMotion(material, subMesh, placed);
    if (batch) mesh._processRendering(mesh, subMesh, effect, fillMode, batch, true, unused);
    else mesh._draw(subMesh, fillMode, state.copies);
    material.unbind();
    subMesh._setMainDrawWrapperOverride(null);
    scene.prePassRenderer?.restoreAttachments();
  }

  /** Frees the shaders of one mesh, or of all. */
  release(mesh?: Mesh): void {
    for (const [subMesh, variants] of this.variants) {
      if (mesh && subMesh.getRenderingMesh() !== mesh) continue;
      for (const variant of variants) variant?.wrapper.dispose();
      this.variants.delete(subMesh);
    }
  }

  private variantOf(subMesh: SubMesh, material: Material): Variant {
    const engine = material.getScene().getEngine();
    let variants = this.variants.get(subMesh);
    if (!variants) this.variants.set(subMesh, (variants = []));
    const surface = subMesh._drawWrapper;
    const variant = variants[engine.currentRenderPassId];
    // A new wrapper for the surface means new define names or a new uniform layout.
    if (variant?.surface === surface && variant.material === material) return variant;
    variant?.wrapper.dispose();
    const wrapper = new DrawWrapper(engine);
    return (variants[engine.currentRenderPassId] = {
      wrapper,
      surface,
      material,
      surfaceEffect: null,
      isInstanced: false,
      version: -1,
    });
  }
}
