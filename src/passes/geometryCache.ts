import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import { versionsOf } from "../babylon/geometryVersions.js";
import { groupSurfaces } from "../mesh/surfaces.js";

/** Makes something for each of the meshes that form one surface. */
export interface GeometryRecipe<Item> {
  create(group: readonly Mesh[]): Item[];
  /** Follows vertices that move on every frame, for less than `create` costs. */
  refresh(group: readonly Mesh[], items: readonly Item[]): void;
}

interface Entry<Item> {
  readonly geometry: Geometry;
  item: Item;
  group: readonly Mesh[];
  vertices: number;
  shape: number;
  readonly users: Set<Mesh>;
}

/** What a pass derives from geometries. It is shared by clones, follows every change, and goes with its last mesh. */
export class GeometryCache<Item extends { dispose(): void }> {
  private readonly entries = new Map<Geometry, Entry<Item>>();
  private readonly users = new Map<Mesh, { entry: Entry<Item>; disposal: Observer<Node> }>();

  constructor(private readonly recipe: GeometryRecipe<Item>) {}

  /** Makes the items of meshes that may touch, such as the parts of a model. */
  prepare(meshes: readonly Mesh[]): void {
    for (const group of groupSurfaces(meshes.filter((mesh) => mesh.geometry))) {
      if (!group.every((mesh) => this.entries.has(mesh.geometry!))) this.create(group);
      for (const mesh of group) this.use(mesh, this.entries.get(mesh.geometry!)!);
    }
  }

  /** The mesh must have a geometry. */
  get(mesh: Mesh): Item {
    const geometry = mesh.geometry!;
    const { vertices, shape } = versionsOf(geometry);
    const entry = this.entries.get(geometry);
    if (entry?.shape !== shape) this.create(this.groupOf(mesh, entry));
    else if (entry.vertices !== vertices) this.refresh(this.groupOf(mesh, entry));
    return this.use(mesh, this.entries.get(geometry)!).item;
  }

  /** Frees the item of one mesh, unless another uses it, or all items. Disposing a mesh does this too. */
  release(mesh?: Mesh): void {
    for (const each of mesh ? [mesh] : this.users.keys()) {
      const user = this.users.get(each);
      if (!user) continue;
      const { entry, disposal } = user;
      this.users.delete(each);
      disposal.remove(true);
      entry.users.delete(each);
      if (entry.users.size) continue;
      this.entries.delete(entry.geometry);
      entry.item.dispose();
    }
  }

  /** The mesh and those that it, or the original of which it is a clone, was last welded to. */
  private groupOf(mesh: Mesh, entry = this.users.get(mesh)?.entry): Mesh[] {
    const others = (entry?.group ?? []).filter((other) => other.geometry && this.users.has(other));
    return others.some((other) => other.geometry === mesh.geometry) ? others : [...others, mesh];
  }

  private create(group: readonly Mesh[]): void {
    this.recipe.create(group).forEach((item, index) => {
      const geometry = group[index].geometry!;
      const { vertices, shape } = versionsOf(geometry);
      const known = this.entries.get(geometry);
      known?.item.dispose();
      const entry = Object.assign(known ?? { geometry, users: new Set<Mesh>() }, { item, group, vertices, shape });
      this.entries.set(geometry, entry);
      this.use(group[index], entry);
    });
  }

  private refresh(group: readonly Mesh[]): void {
    const entries = group.map((mesh) => this.entries.get(mesh.geometry!)!);
    if (entries.some((entry) => !entry || entry.shape !== versionsOf(entry.geometry).shape)) return this.create(group);
    this.recipe.refresh(
      group,
      entries.map(({ item }) => item),
    );
    for (const entry of entries) entry.vertices = versionsOf(entry.geometry).vertices;
  }

  private use(mesh: Mesh, entry: Entry<Item>): Entry<Item> {
    if (entry.users.has(mesh)) return entry;
    this.release(mesh);
    entry.users.add(mesh);
    this.users.set(mesh, { entry, disposal: mesh.onDisposeObservable.add(() => this.release(mesh)) });
    return entry;
  }
}
