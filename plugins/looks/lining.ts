import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Outline, OutlineOptions, ToonOutlineRenderer } from "../outline/index.js";

/** Meshes that share their line's options, or that have no line. */
export interface LineGroup {
  readonly meshes: AbstractMesh[];
  readonly options: OutlineOptions | null;
}

/** What one look has done to a model's outlines, and what they were before. */
export class Lining {
  private readonly before = new Map<AbstractMesh, Outline | null>();
  private drawn = new Map<string, Outline>();

  constructor(private readonly renderer: ToonOutlineRenderer) {}

  /** Meshes in none of the groups get back the line that they had. */
  set(groups: readonly LineGroup[]): void {
    const { renderer, before } = this;
    const touched = new Set(groups.flatMap((group) => group.meshes));
    const undone = [...before].filter(([mesh]) => !touched.has(mesh) && before.delete(mesh) && !mesh.isDisposed());
    for (const mesh of touched) if (!before.has(mesh)) before.set(mesh, renderer.getOutline(mesh));

    const drawn = new Map<string, Outline>();
    for (const { meshes, options } of groups) {
      const key = meshes.map((mesh) => mesh.uniqueId).join();
      if (!options) renderer.removeMeshes(meshes);
      else if (!this.drawn.has(key)) drawn.set(key, renderer.addMeshes(meshes, options));
      // The same lines keep their shaders.
      else drawn.set(key, this.drawn.get(key)!).get(key)!.parameters.assign(options);
    }
    this.drawn = drawn;

    for (const outline of new Set(undone.map(([, outline]) => outline))) {
      const meshes = undone.filter((entry) => entry[1] === outline).map(([mesh]) => mesh);
      if (outline) renderer.addMeshes(meshes, outline.parameters.copy());
      else renderer.removeMeshes(meshes);
    }
  }
}
