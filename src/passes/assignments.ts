import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { masterOf } from "../babylon/meshes.js";
import { sourceOf } from "../mesh/collectMeshes.js";
import { watchMesh } from "../mesh/watchMesh.js";
import type { Draw } from "./draws.js";

export const levelsOf = (mesh: AbstractMesh): Mesh[] =>
  (mesh as Partial<Pick<Mesh, "getLODLevels">>)
    .getLODLevels?.()
    .flatMap((level) => (level.mesh?.isDisposed() === false ? level.mesh : [])) ?? [];

function addTo<Key, Item>(sets: Map<Key, Set<Item>>, key: Key, item: Item): void {
  sets.set(key, (sets.get(key) ?? new Set()).add(item));
}

function removeFrom<Key, Item>(sets: Map<Key, Set<Item>>, key: Key, item: Item): void {
  if (sets.get(key)?.delete(item) && !sets.get(key)!.size) sets.delete(key);
}

export interface AssignmentListener<Style> {
  onCloned(clone: AbstractMesh, original: AbstractMesh, style: Style): void;
  /** A mesh has lost its style, or was disposed. */
  onRemoved(mesh: AbstractMesh, style: Style): void;
  /** Nothing is drawn from this mesh's geometry any more. */
  onUnused(source: Mesh): void;
}

/**
 * Which mesh has which style, such as an outline. A clone is given the style of its original. An instance or a level of
 * detail without a style of its own has that of its source or master, for as long as it belongs to that.
 */
export class Assignments<Style> {
  private readonly entries = new Map<AbstractMesh, { style: Style; unwatch: () => void }>();
  /** For each mesh with geometry: those of it and its instances that have a style of their own. */
  private readonly users = new Map<Mesh, Set<AbstractMesh>>();
  private readonly members = new Map<Style, Set<AbstractMesh>>();
  /** Levels of detail that were removed by name, and so take no style from their master. */
  private readonly bare = new WeakSet<AbstractMesh>();

  constructor(private readonly listener: AssignmentListener<Style>) {}

  get styles(): Style[] {
    return [...this.members.keys()];
  }

  /** The meshes that were given a style themselves. */
  meshesOf(style: Style): AbstractMesh[] {
    return [...(this.members.get(style) ?? [])];
  }

  /** The meshes whose geometry is drawn in a style. */
  sourcesOf(style: Style): Mesh[] {
    const sources = new Set(this.meshesOf(style).map(sourceOf));
    return [...new Set([...sources].flatMap((source) => [source, ...levelsOf(source)]))].filter(
      (mesh) => sources.has(mesh) || !this.entries.has(mesh),
    );
  }

  /** The mesh whose style this one has: itself, its source or its master. */
  ownerOf(placed: AbstractMesh): AbstractMesh | undefined {
    if (this.entries.has(placed)) return placed;
    const other = masterOf(placed) ?? sourceOf(placed);
    return this.entries.has(other) && !this.bare.has(placed) && !placed.isDisposed() ? other : undefined;
  }

  get(placed: AbstractMesh): Style | undefined {
    return this.entries.get(this.ownerOf(placed)!)?.style;
  }

  /** Whether any draw of a mesh's geometry can have a style. */
  covers(source: Mesh): boolean {
    return this.users.has(source) || (this.users.has(masterOf(source)!) && !this.bare.has(source));
  }

  /** Whether a mesh has instances, all of one style. It does not depend on which are in view, so shaders do not either. */
  canBatch(source: Mesh): boolean {
    if (source.hasThinInstances) return true;
    const master = masterOf(source) ?? source;
    const { instances } = master;
    if (!instances.length) return !!source.instancedBuffers;
    if ((this.users.get(master)?.size ?? 0) === +this.entries.has(master)) return true;
    const style = this.get(master.isVisible && master.isEnabled() ? source : instances[0]);
    for (let index = 0; index < instances.length; index++) if (this.get(instances[index]) !== style) return false;
    return true;
  }

  /** The draws whose shaders a mesh or instance needs, at every level of detail. */
  drawsOf(placed: AbstractMesh, canBatch = (mesh: Mesh) => this.canBatch(mesh)): Draw[] {
    const source = sourceOf(placed);
    return [source, ...(placed === source ? [] : levelsOf(source))].flatMap((mesh) =>
      (mesh.subMeshes ?? []).map((subMesh) => ({ subMesh, placed, isBatched: canBatch(mesh) })),
    );
  }

  set(mesh: AbstractMesh, style: Style): void {
    this.remove(mesh);
    const onCloned = (clone: AbstractMesh) => {
      this.set(clone, style);
      this.listener.onCloned(clone, mesh, style);
    };
    this.entries.set(mesh, { style, unwatch: watchMesh(mesh, () => this.delete(mesh), onCloned) });
    addTo(this.users, sourceOf(mesh), mesh);
    addTo(this.members, style, mesh);
  }

  delete(mesh: AbstractMesh): void {
    if (masterOf(mesh)) this.bare.add(mesh);
    if (!this.remove(mesh)) return;
    const source = sourceOf(mesh);
    for (const each of [source, ...levelsOf(source)]) if (!this.covers(each)) this.listener.onUnused(each);
  }

  /** Keeps what was made for the mesh, so that a new style draws on without a gap. */
  private remove(mesh: AbstractMesh): boolean {
    const entry = this.entries.get(mesh);
    if (!entry) return false;
    this.entries.delete(mesh);
    entry.unwatch();
    removeFrom(this.users, sourceOf(mesh), mesh);
    removeFrom(this.members, entry.style, mesh);
    this.listener.onRemoved(mesh, entry.style);
    return true;
  }
}
