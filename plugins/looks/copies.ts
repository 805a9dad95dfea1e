import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { watchMesh } from "../../src/mesh/watchMesh.js";

const sources = /* @__PURE__ */ new WeakMap<AbstractMesh, Copies>();

/** The clones that have been made of a look's meshes, as by `instantiateModelsToScene`, and the clones of those. */
export class Copies {
  private readonly originals = new Map<AbstractMesh, AbstractMesh>();
  private readonly watched = new Map<AbstractMesh, () => void>();
  /** The copies that have a look of their own. */
  private readonly detached = new Set<AbstractMesh>();

  /** The look's meshes that a mesh is a copy of, if any. */
  static Of(mesh: AbstractMesh): Copies | undefined {
    return sources.get(mesh);
  }

  /**
   * @param onCloned called with each new copy, and the mesh that it was made from
   * @param onReturned called when copies have lost their own look, and follow this one again
   */
  constructor(
    private readonly onCloned: (copy: AbstractMesh, source: AbstractMesh) => void,
    readonly onReturned: () => void,
  ) {}

  /** Those that follow the look. */
  get meshes(): AbstractMesh[] {
    return [...this.originals.keys()].filter((mesh) => !this.detached.has(mesh));
  }

  /** The look's own mesh that this one is, or is a copy of. */
  originalOf(mesh: AbstractMesh): AbstractMesh {
    return this.originals.get(mesh) ?? mesh;
  }

  watch(mesh: AbstractMesh): void {
    if (this.watched.has(mesh)) return;
    const add = (copy: AbstractMesh) => {
      if (this.detached.has(mesh)) return;
      this.originals.set(copy, this.originalOf(mesh));
      sources.set(copy, this);
      this.watch(copy);
      this.onCloned(copy, mesh);
    };
    this.watched.set(
      mesh,
      watchMesh(mesh, () => this.forget(mesh), add),
    );
  }

  setDetached(copy: AbstractMesh, isDetached: boolean): void {
    if (isDetached) this.detached.add(copy);
    else this.detached.delete(copy);
  }

  dispose(): void {
    for (const mesh of this.watched.keys()) this.forget(mesh);
  }

  private forget(mesh: AbstractMesh): void {
    this.watched.get(mesh)?.();
    for (const list of [this.watched, this.originals, this.detached]) list.delete(mesh);
    if (sources.get(mesh) === this) sources.delete(mesh);
  }
}
