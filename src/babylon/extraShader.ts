import type { Light } from "@babylonjs/core/Lights/light.js";
import { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { IStencilState } from "@babylonjs/core/States/IStencilState.js";
import { bindWithMotion } from "./bindWithMotion.js";
import { batchOf } from "./instances.js";
import { isClockwise } from "./materials.js";
import { markStale } from "./shaderChoice.js";

/** The part of a pass's state that Babylon sets for each draw of its own, so that it needs no restoring. */
export interface RasterState {
  /** The faces to draw, relative to those that the material draws. */
  faces: "front" | "back" | "both";
  /** Added to the material's `zOffset`. */
  zOffset: number;
  stencil?: IStencilState;
}

/** Babylon calls this only between draws that are not batched. */
const unused = () => {};

/** Changes with a surface's shader and, where WebGPU records each draw with its buffers, whenever Babylon drops that record. */
const stampOf = ({ effect, drawContext }: DrawWrapper): unknown =>
  effect?.getEngine().compatibilityMode === false ? (drawContext as { buffers?: object }).buffers : effect;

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

let single: AbstractMesh | null = null;

/** The mesh or instance that an extra shader is drawing by itself. Babylon tells plugins only of the submesh. */
export const singleInstance = (): AbstractMesh | null => single;

/** A second shader for a submesh in the present render pass, which a material chooses as it does the surface's. */
export class ExtraShader {
  readonly renderPassId: number;
  private readonly wrapper: DrawWrapper;
  private readonly surface: DrawWrapper;
  /** What the shader was chosen for. */
  private surfaceStamp: unknown = null;
  private version = NaN;
  private lighting = 0;
  private lights: readonly Light[] = [];

  constructor(
    private readonly subMesh: SubMesh,
    readonly material: Material,
    readonly isInstanced: boolean,
  ) {
    const engine = material.getScene().getEngine();
    this.renderPassId = engine.currentRenderPassId;
    this.wrapper = new DrawWrapper(engine);
    this.surface = subMesh._drawWrapper;
  }

  /** True once Babylon has dropped the surface's shader, as it does with a material or a render target. */
  get isObsolete(): boolean {
    return this.surface !== this.subMesh._drawWrappers[this.renderPassId];
  }

  /**
   * While a new shader compiles, the one before it can be drawn.
   * @param version a new one has the material choose again. Changes to the material are noticed without that
   */
  isReady(version: number): boolean {
    const { wrapper, subMesh } = this;
    const mesh = subMesh.getRenderingMesh();
    const isStandIn = this.material !== subMesh.getMaterial();
    // Babylon marks only its own draw wrappers as dirty. A new shader for the surface shows that it did, but the
    // surface of a stand-in may ignore the lighting.
    const lighting = isStandIn ? lightingOf(mesh) : 0;
    const defines = typeof wrapper.defines === "object" ? wrapper.defines : null;
    if (this.surfaceStamp !== stampOf(this.surface) || this.version !== version || this.lighting !== lighting) {
      markStale(wrapper);
      // The old shader would read that light's buffer.
      if (this.lights.some(isDisposed)) defines?.markAsLightDirty(true);
      this.surfaceStamp = stampOf(this.surface);
      this.version = version;
      this.lighting = lighting;
      this.lights = mesh.lightSources.slice();
    } else if (wrapper._wasPreviouslyReady && !defines?.isDirty && !isStandIn) return true;
    return this.choose();
  }

  /** @param placed gives the world matrix, unless the shader is for instances */
  draw(placed: AbstractMesh, state: RasterState): void {
    const { subMesh, material, wrapper } = this;
    const mesh = subMesh.getRenderingMesh();
    const scene = mesh.getScene();
    const engine = scene.getEngine();
    const effect = wrapper.effect!;
    const reverse = isClockwise(material, mesh) !== placed._getWorldMatrixDeterminant() < 0;
    const cullBack = (material.cullBackFaces !== !!scene._mirroredCameraPosition) !== (state.faces === "back");
    const { prePassRenderer } = scene;
    prePassRenderer?.bindAttachmentsForEffect(effect, subMesh);
    engine.enableEffect(wrapper);
    const { zOffset, zOffsetUnits, fillMode } = material;
    const { faces, zOffset: offset, stencil } = state;
    engine.setState(faces !== "both", zOffset + offset, false, reverse, cullBack, stencil, zOffsetUnits + offset);
    subMesh._setMainDrawWrapperOverride(wrapper);
    single = this.isInstanced ? null : placed;
    try {
      if (!this.isInstanced) mesh._bind(subMesh, effect, fillMode, false);
      bindWithMotion(material, subMesh, placed);
      if (this.isInstanced) mesh._processRendering(mesh, subMesh, effect, fillMode, batchOf(subMesh), true, unused);
      else mesh._draw(subMesh, fillMode);
      material.unbind();
    } finally {
      single = null;
      subMesh._setMainDrawWrapperOverride(null);
      prePassRenderer?.restoreAttachments();
    }
  }

  dispose(): void {
    this.wrapper.dispose();
  }

  private choose(): boolean {
    const { subMesh, material } = this;
    subMesh._setMainDrawWrapperOverride(this.wrapper);
    // A ShadowDepthWrapper casts shadows with the last shader that it hears of, which must stay the surface's.
    const observed = material as unknown as { _onEffectCreatedObservable: unknown };
    const observable = observed._onEffectCreatedObservable;
    observed._onEffectCreatedObservable = null;
    try {
      return material.isReadyForSubMesh(subMesh.getRenderingMesh(), subMesh, this.isInstanced);
    } finally {
      observed._onEffectCreatedObservable = observable;
      subMesh._setMainDrawWrapperOverride(null);
    }
  }
}
