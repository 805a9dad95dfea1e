import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { ToonOutlineRenderer, type Outline, type OutlineOptions } from "../outline/index.js";

/** Meshes that share their line's options, or that have no line. */
export interface LineGroup {
  readonly meshes: AbstractMesh[];
  readonly options: OutlineOptions | null;
}

/** For each mesh: the line that it had before any look, and the looks that want another. The last one decides. */
const claims = /* @__PURE__ */ new WeakMap<AbstractMesh, { before: Outline | null; linings: Set<Lining> }>();

/** What one look does to a model's outlines. */
export class Lining {
  private groups: readonly LineGroup[] = [];
  private drawn = new Map<string, Outline>();

  constructor(private readonly scene: Scene) {}

  /** Meshes in none of the groups get back the line that they had. */
  set(groups: readonly LineGroup[]): void {
    const meshes = [...this.groups, ...groups].flatMap((group) => group.meshes).filter((mesh) => !mesh.isDisposed());
    this.groups = groups;
    if (!meshes.length) return;
    const renderer = ToonOutlineRenderer.Get(this.scene);
    const wanted = new Set(groups.flatMap((group) => group.meshes));
    const affected = new Set<Lining>([this]);
    const restored = new Map<Outline | null, AbstractMesh[]>();
    for (const mesh of new Set(meshes)) {
      const claim = claims.get(mesh) ?? { before: renderer.getOutline(mesh), linings: new Set() };
      claims.set(mesh, claim);
      if (wanted.has(mesh)) claim.linings.add(this);
      else claim.linings.delete(this);
      for (const lining of claim.linings) affected.add(lining);
      if (claim.linings.size) continue;
      claims.delete(mesh);
      restored.set(claim.before, [...(restored.get(claim.before) ?? []), mesh]);
    }
    for (const lining of affected) lining.draw(renderer);
    for (const [outline, group] of restored) {
      if (outline) renderer.addMeshes(group, outline.parameters.copy());
      else renderer.removeMeshes(group);
    }
  }

  private draw(renderer: ToonOutlineRenderer): void {
    const drawn = new Map<string, Outline>();
    for (const { meshes, options } of this.groups) {
      const own = meshes.filter((mesh) => !mesh.isDisposed() && [...(claims.get(mesh)?.linings ?? [])].at(-1) === this);
      const key = own.map((mesh) => mesh.uniqueId).join();
      if (!options) {
        renderer.removeMeshes(own);
        continue;
      }
      // The same meshes keep their outline, and with it their shaders.
      const kept = this.drawn.get(key);
      kept?.parameters.assign(options);
      drawn.set(key, kept ?? renderer.addMeshes(own, options));
    }
    this.drawn = drawn;
  }
}
