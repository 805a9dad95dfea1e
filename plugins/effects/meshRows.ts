import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { drawsItself, visibleInstancesOf } from "../../src/babylon/instances.js";
import { masterOf } from "../../src/babylon/meshes.js";
import type { Character } from "./character.js";
import { restRow } from "./rows.js";

interface Entry {
  readonly row: Float32Array;
  /** The thin instances that have effects of their own. */
  readonly thin: Map<number, Entry>;
  /** The entry holds values only if this is the present one. */
  round: number;
}

const createEntry = (): Entry => ({ row: restRow.slice(), thin: new Map(), round: -1 });

/** The row of every mesh, instance and thin instance. */
export class MeshRows {
  private readonly entries = new WeakMap<AbstractMesh, Entry>();
  private round = 0;

  /** Puts all at rest. */
  clear(): void {
    this.round++;
  }

  /** Characters must come in the order of their ranks. */
  write(character: Character, mesh: AbstractMesh): void {
    const { thinInstance } = character;
    let entry = this.entries.get(mesh);
    if (!entry) this.entries.set(mesh, (entry = createEntry()));
    this.renew(entry, restRow);
    if (thinInstance !== undefined) {
      if (!entry.thin.has(thinInstance)) entry.thin.set(thinInstance, createEntry());
      entry = this.renew(entry.thin.get(thinInstance)!, entry.row);
    }
    character.writeRow(entry.row, mesh);
  }

  rowOf(placed: AbstractMesh, thinInstance = -1): Readonly<Float32Array> {
    const entry = this.entries.get(masterOf(placed) ?? placed);
    if (entry?.round !== this.round) return restRow;
    const thin = entry.thin.get(thinInstance);
    return thin?.round === this.round ? thin.row : entry.row;
  }

  /** How many characters a draw of a submesh shows in the present pass. */
  countOf(subMesh: SubMesh): number {
    const mesh = subMesh.getRenderingMesh();
    return mesh.hasThinInstances ? mesh.thinInstanceCount : +drawsItself(subMesh) + visibleInstancesOf(subMesh).length;
  }

  /** The row of one of those, in Babylon's order. */
  rowAt(subMesh: SubMesh, index: number): Readonly<Float32Array> {
    const mesh = subMesh.getEffectiveMesh();
    if (mesh.hasThinInstances) return this.rowOf(mesh, index);
    const instance = index - +drawsItself(subMesh);
    return this.rowOf(instance < 0 ? mesh : visibleInstancesOf(subMesh)[instance]);
  }

  /** Whether any of those has a value at a place of its row. */
  holds(subMesh: SubMesh, place: number, value: number): boolean {
    for (let index = this.countOf(subMesh) - 1; index >= 0; index--) {
      if (this.rowAt(subMesh, index)[place] === value) return true;
    }
    return false;
  }

  private renew(entry: Entry, base: Readonly<Float32Array>): Entry {
    if (entry.round !== this.round) entry.row.set(base);
    entry.round = this.round;
    return entry;
  }
}
