import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import { ExtraShader, type RasterState } from "../babylon/extraShader.js";
import type { Draw } from "./draws.js";

/** The fixed-function state of a pass. What is left out stays as it is, and what is set is put back after the draw. */
export interface PassState extends RasterState {
  /** One of Babylon's alpha modes. */
  blend?: number;
  writesDepth?: boolean;
  writesColor?: boolean;
  /** A pixel at the very depth that is stored fails the test. */
  isStrict?: boolean;
}

/** Blends over what is there. Unlike `ALPHA_COMBINE` it also leaves the right alpha for a transparent canvas. */
export const blendOver = Constants.ALPHA_LAYER_ACCUMULATE;

/** What a pass's shader depends on besides the material, such as an outline's options. */
export interface PassStyle {
  /** Changes when another shader is needed, and differs between styles. */
  readonly version: number;
}

let versionCount = 0;

/** A version that no style has had. */
export const newVersion = (): number => ++versionCount;

interface Entry {
  readonly shader: ExtraShader;
  /** Instances that are drawn one by one have a shader for each style. All other draws keep one as the style changes. */
  readonly style: PassStyle | undefined;
  lastFrame: number;
}

/** A shader for a style that has not been drawn for this many frames makes room for a new one. */
const idleFrames = 600;

/**
 * Draws submeshes a second time with their own PBR material under other defines. Skinning, morphs, instances, alpha,
 * fog, clip planes and users' own plugins then follow by themselves. The caller switches its feature to the pass
 * around `isReady` and `draw`.
 */
export class SubMeshPass {
  private readonly entries = new Map<SubMesh, Entry[]>();
  /** The keys of `entries`, by the mesh that draws them. */
  private readonly meshes = new Map<Mesh, { subMeshes: Set<SubMesh>; disposal: Observer<Node> }>();

  isReady(draw: Draw, material: Material, style?: PassStyle, version = style?.version ?? 0): boolean {
    return this.shaderOf(draw, material, style).isReady(version);
  }

  draw(draw: Draw, material: Material, state: PassState, style?: PassStyle, version = style?.version ?? 0): void {
    const engine = material.getScene().getEngine();
    // Not the alpha mode alone, which Babylon leaves at a false value when it wipes its caches.
    const blend = engine.alphaState.alphaBlend ? engine.getAlphaMode() : Constants.ALPHA_DISABLE;
    const writesDepth = engine.getDepthWrite();
    const writesColor = engine.getColorWrite();
    const depthFunction = engine.getDepthFunction()!;
    try {
      if (state.isStrict) engine.setDepthFunction(engine.useReverseDepthBuffer ? Constants.GREATER : Constants.LESS);
      if (state.blend !== undefined) engine.setAlphaMode(state.blend, true);
      engine.setDepthWrite(state.writesDepth ?? writesDepth);
      engine.setColorWrite(state.writesColor ?? writesColor);
      const shader = this.shaderOf(draw, material, style);
      if (shader.isReady(version)) shader.draw(draw.isBatched ? draw.subMesh.getRenderingMesh() : draw.placed, state);
    } finally {
      if (state.blend !== undefined) engine.setAlphaMode(blend, true);
      if (state.isStrict) engine.setDepthFunction(depthFunction);
      engine.setDepthWrite(writesDepth);
      engine.setColorWrite(writesColor);
    }
  }

  /** Frees the shaders of one mesh, or of all. Disposing a mesh does this too. */
  release(mesh?: AbstractMesh): void {
    for (const each of mesh ? [mesh as Mesh] : this.meshes.keys()) {
      const known = this.meshes.get(each);
      known?.subMeshes.forEach((subMesh) => this.forget(subMesh));
      known?.disposal.remove(true);
      this.meshes.delete(each);
    }
  }

  private forget(subMesh: SubMesh): void {
    for (const { shader } of this.entries.get(subMesh) ?? []) shader.dispose();
    this.entries.delete(subMesh);
  }

  private shaderOf({ subMesh, placed, isBatched }: Draw, material: Material, given?: PassStyle): ExtraShader {
    const scene = material.getScene();
    const { currentRenderPassId } = scene.getEngine();
    const style = placed.isAnInstance && !isBatched ? given : undefined;
    const entries = this.entries.get(subMesh) ?? this.addSubMesh(subMesh);
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      const { shader } = entry;
      if (shader.renderPassId !== currentRenderPassId || shader.isInstanced !== isBatched) continue;
      if (entry.style !== style || shader.material !== material || shader.isObsolete) continue;
      entry.lastFrame = scene.getFrameId();
      return shader;
    }
    const lastFrame = scene.getFrameId();
    const kept = entries.filter((entry) => {
      const isDead = entry.shader.isObsolete || (!!entry.style && entry.lastFrame < lastFrame - idleFrames);
      if (isDead) entry.shader.dispose();
      return !isDead;
    });
    const shader = new ExtraShader(subMesh, material, isBatched);
    this.entries.set(subMesh, [...kept, { shader, style, lastFrame }]);
    return shader;
  }

  private addSubMesh(subMesh: SubMesh): Entry[] {
    const mesh = subMesh.getRenderingMesh();
    const known = this.meshes.get(mesh) ?? {
      subMeshes: new Set(),
      disposal: mesh.onDisposeObservable.add(() => this.release(mesh)),
    };
    this.meshes.set(mesh, known);
    // New vertices or indices replace a mesh's submeshes, and nothing announces it.
    for (const sibling of known.subMeshes) {
      if ((sibling.getMesh().subMeshes as SubMesh[] | undefined)?.includes(sibling)) continue;
      known.subMeshes.delete(sibling);
      this.forget(sibling);
    }
    known.subMeshes.add(subMesh);
    return [];
  }
}
