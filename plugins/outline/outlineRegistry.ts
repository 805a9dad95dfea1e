import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { sourceOf } from "../../src/mesh/collectMeshes.js";
import { releaseSmoothNormals } from "../../src/mesh/smoothNormalAttribute.js";
import { watchMesh } from "../../src/mesh/watchMesh.js";
import { setFacingEdge } from "./facingEdge.js";
import type { Outline } from "./outline.js";

interface Entry {
  readonly outline: Outline;
  readonly unwatch: () => void;
}

const levelsOf = (mesh: AbstractMesh) =>
  (mesh as Partial<Pick<Mesh, "getLODLevels">>).getLODLevels?.().flatMap((level) => level.mesh ?? []) ?? [];

/** Which mesh has which outline. An instance or a level of detail without one of its own takes its source's. */
export class OutlineRegistry {
  private readonly entries = new Map<AbstractMesh, Entry>();
  /** For each mesh that has or lends geometry: the registered meshes that draw it, itself included. */
  private readonly users = new Map<Mesh, Set<AbstractMesh>>();
  private readonly members = new Map<Outline, Set<AbstractMesh>>();
  /** True for a level of detail that has its master's outline, false for a mesh that was itself added or removed. */
  private readonly inherits = new WeakMap<AbstractMesh, boolean>();

  /** @param onChanged called after an outline has gained a clone or lost a mesh */
  constructor(private readonly onChanged: (outline: Outline) => void) {}

  get meshes(): AbstractMesh[] {
    return [...this.entries.keys()];
  }

  get outlines(): Outline[] {
    return [...this.members.keys()];
  }

  /** The meshes whose geometry an outline draws. */
  sourcesOf(outline: Outline): Mesh[] {
    return [...new Set([...(this.members.get(outline) ?? [])].map(sourceOf))];
  }

  outlineOf(mesh: AbstractMesh): Outline | undefined {
    return (this.entries.get(mesh) ?? this.entries.get(sourceOf(mesh)))?.outline;
  }

  /** Whether the mesh or one of its instances has an outline. */
  draws(source: Mesh): boolean {
    return this.users.has(source);
  }

  hasOwnInstances(source: Mesh): boolean {
    return (this.users.get(source)?.size ?? 0) > +this.entries.has(source);
  }

  set(mesh: AbstractMesh, outline: Outline): void {
    this.delete(mesh);
    const source = sourceOf(mesh);
    const geometry = source.geometry;
    const follow = (clone: AbstractMesh) => {
      this.set(clone, outline);
      this.onChanged(outline);
    };
    const stopWatching = watchMesh(mesh, () => this.delete(mesh), follow);
    const unwatch = () => {
      stopWatching();
      // A disposed mesh has already let go of its geometry, which its clones may still draw.
      const drawn = source.geometry ?? geometry;
      if (!drawn?.meshes.some((other) => this.draws(other))) releaseSmoothNormals(drawn, this);
    };
    this.entries.set(mesh, { outline, unwatch });
    this.users.set(source, (this.users.get(source) ?? new Set()).add(mesh));
    this.members.set(outline, (this.members.get(outline) ?? new Set()).add(mesh));
    for (const level of levelsOf(mesh)) this.adoptLevel(level);
  }

  /** Gives a level of detail the outline of its master. Babylon does not announce new levels. */
  adoptLevel(mesh: Mesh): void {
    const outline = mesh._masterMesh && this.entries.get(mesh._masterMesh)?.outline;
    if (!outline || this.inherits.has(mesh) || mesh.isDisposed()) return;
    this.set(mesh, outline);
    this.inherits.set(mesh, true);
    this.onChanged(outline);
  }

  delete(mesh: AbstractMesh): void {
    this.inherits.set(mesh, false);
    const entry = this.entries.get(mesh);
    if (!entry) return;
    for (const level of levelsOf(mesh)) {
      if (!this.inherits.get(level)) continue;
      this.delete(level);
      this.inherits.delete(level);
    }
    const source = sourceOf(mesh);
    const users = this.users.get(source);
    this.entries.delete(mesh);
    if (users?.delete(mesh) && !users.size) this.users.delete(source);
    const { outline } = entry;
    const members = this.members.get(outline);
    if (members?.delete(mesh) && !members.size) this.members.delete(outline);
    outline.pass.release(source);
    outline.ribbonPass.release(source);
    outline.shieldPass.release(source);
    setFacingEdge(mesh, undefined);
    entry.unwatch();
    this.onChanged(outline);
  }
}
