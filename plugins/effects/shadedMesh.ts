import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import { reviseShader } from "../../src/babylon/shaderChoice.js";
import { reportError } from "../../src/errors.js";
import { VertexTable } from "../../src/mesh/vertexTable.js";
import type { Character } from "./character.js";
import type { MeshRows } from "./meshRows.js";
import { effectsName } from "./parameters.js";
import { texelsPerRow } from "./rows.js";

type MapName = "tintMask" | "dissolveTexture";

/** A mesh whose shaders have the effects' code. It keeps that while its characters rest, so that nothing compiles twice. */
export class ShadedMesh {
  readonly users = new Set<Character>();
  /** The materials whose shaders have been chosen again. */
  readonly materials = new Set<Material>();
  readonly maps: Record<MapName, BaseTexture | null> = { tintMask: null, dissolveTexture: null };
  /** The last update in which it or an instance had an effect. */
  round = -1;
  /** Set once Babylon's shadow and depth passes cut it too. */
  restorePasses?: () => void;
  private readonly mapRounds: Record<MapName, number> = { tintMask: -1, dissolveTexture: -1 };
  /** Each render pass sees other instances, and WebGPU uploads for all passes before it draws any. */
  private readonly tables = new Map<number, VertexTable>();
  private readonly disposal: Observer<Node>;

  constructor(
    readonly mesh: Mesh,
    onMeshDisposed: (shaded: ShadedMesh) => void,
  ) {
    this.disposal = mesh.onDisposeObservable.add(() => onMeshDisposed(this));
  }

  /** The rows of the present render pass. */
  get table(): VertexTable | undefined {
    return this.tables.get(this.mesh.getEngine().currentRenderPassId);
  }

  /** @returns whether it needs other shaders now */
  useMap(name: MapName, texture: BaseTexture | null): boolean {
    if (!texture) return false;
    const isTaken = this.mapRounds[name] === this.round;
    this.mapRounds[name] = this.round;
    if (texture === this.maps[name]) return false;
    if (isTaken) {
      const problem = `the instances of mesh "${this.mesh.name}" are drawn together, and so share one ${name}. Give them the same, or use clones.`;
      reportError(this, effectsName, problem);
    } else this.maps[name] = texture;
    return !isTaken;
  }

  revise(): void {
    // A mirrored instance is drawn by submeshes of its own.
    for (const each of [this.mesh, ...this.mesh.instances]) each.subMeshes?.forEach(reviseShader);
  }

  /** Call before the draws of a pass: on WebGL an upload unbinds a texture. */
  fillTable(rows: MeshRows): void {
    const { mesh } = this;
    const subMesh = mesh.subMeshes?.[0];
    if (!subMesh) return;
    const count = rows.countOf(subMesh);
    const size = 4 * texelsPerRow;
    let { table } = this;
    if (!table || table.data.length < count * size) {
      table?.dispose();
      table = new VertexTable("character effects", mesh.getScene(), 2 * count, texelsPerRow);
      this.tables.set(mesh.getEngine().currentRenderPassId, table);
      void table.texture;
      mesh.getScene().resetCachedMaterial();
    }
    const { data } = table;
    let hasChanged = false;
    for (let index = 0; index < count; index++) {
      const row = rows.rowAt(subMesh, index);
      for (let at = 0; at < size; at++) {
        hasChanged ||= data[index * size + at] !== row[at];
        data[index * size + at] = row[at];
      }
    }
    if (!hasChanged) return;
    table.upload();
    mesh.getScene().resetCachedMaterial();
  }

  dispose(): void {
    this.disposal.remove(true);
    this.restorePasses?.();
    for (const table of this.tables.values()) table.dispose();
    this.revise();
  }
}
