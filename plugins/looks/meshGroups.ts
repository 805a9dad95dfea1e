import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { LiveFeature, MeshFeature } from "../../src/features/feature.js";
import { assignChanges, copyValues, type Added, type Request } from "./assignChanges.js";
import type { Copies } from "./copies.js";

/** Meshes that share a feature's options, or that must not have the feature. */
export interface MeshGroup {
  readonly meshes: AbstractMesh[];
  readonly request: Request | null;
}

/** What a mesh had before any look, and the looks that want something else. The last one decides. */
interface Claim {
  readonly before: LiveFeature | null;
  readonly looks: Set<MeshGroups>;
}

const claimsByFeature = /* @__PURE__ */ new Map<MeshFeature, WeakMap<AbstractMesh, Claim>>();

/** What one look does to a model with one feature of meshes, such as outlines or fur. */
export class MeshGroups {
  private groups: readonly MeshGroup[] = [];
  added = new Map<string, Added>();
  private readonly adopted: AbstractMesh[] = [];
  private readonly claims: WeakMap<AbstractMesh, Claim>;

  constructor(
    private readonly feature: MeshFeature,
    private readonly root: Node,
    private readonly copies: Copies,
  ) {
    this.claims = claimsByFeature.get(feature) ?? new WeakMap();
    claimsByFeature.set(feature, this.claims);
  }

  /** Whether these meshes have the feature from this look already. */
  has(meshes: readonly AbstractMesh[]): boolean {
    return this.added.has(this.keyOf(meshes));
  }

  /** Takes a copy into the group of the mesh that it was made from, whose outline or fur it has inherited. */
  adopt(copy: AbstractMesh, source: AbstractMesh): void {
    const claim = this.claims.get(source);
    if (!claim?.looks.has(this)) return;
    this.claims.set(copy, { before: claim.before, looks: new Set([...(this.claims.get(copy)?.looks ?? []), this]) });
    this.adopted.push(copy);
  }

  /** Meshes in none of the groups get back what they had. */
  set(groups: readonly MeshGroup[], isNew = false): void {
    const { feature, claims } = this;
    const meshes = [...[...this.groups, ...groups].flatMap((group) => group.meshes), ...this.adopted.splice(0)].filter(
      (mesh) => !mesh.isDisposed(),
    );
    this.groups = groups;
    const wanted = new Set(groups.flatMap((group) => group.meshes));
    const affected = new Set<MeshGroups>([this]);
    const restored = new Map<LiveFeature | null, AbstractMesh[]>();
    for (const mesh of new Set(meshes)) {
      const claim = claims.get(mesh) ?? { before: feature.find(mesh), looks: new Set() };
      claims.set(mesh, claim);
      if (isNew || !wanted.has(mesh)) claim.looks.delete(this);
      if (wanted.has(mesh)) claim.looks.add(this);
      for (const look of claim.looks) affected.add(look);
      if (claim.looks.size) continue;
      claims.delete(mesh);
      if (!restored.has(claim.before)) restored.set(claim.before, []);
      restored.get(claim.before)!.push(mesh);
    }
    for (const look of affected) look.show();
    for (const [before, group] of restored) {
      if (before) feature.add(group, before.parameters.copy(), this.root);
      else feature.remove(group);
    }
  }

  private show(): void {
    const added: typeof this.added = new Map();
    for (const { meshes, request } of this.groups) {
      const own = meshes.filter(
        (mesh) => !mesh.isDisposed() && [...(this.claims.get(mesh)?.looks ?? [])].at(-1) === this,
      );
      if (!request || !own.length) {
        this.feature.remove(own);
        continue;
      }
      // The same meshes keep their outline or fur, and with it their shaders.
      const key = this.keyOf(own);
      const before = this.added.get(key);
      // A copy that had a look of its own has not inherited this one.
      const has = (mesh: AbstractMesh) => this.feature.find(mesh) === before?.live;
      const hasStray = own.some((mesh) => has(this.copies.originalOf(mesh)) && !has(mesh));
      const kept = hasStray ? undefined : before;
      if (kept) assignChanges(kept, request);
      added.set(key, { live: kept?.live ?? this.feature.add(own, copyValues(request.values), this.root), request });
    }
    this.added = added;
  }

  private keyOf(meshes: readonly AbstractMesh[]): string {
    return [...new Set(meshes.map((mesh) => this.copies.originalOf(mesh).uniqueId))].join();
  }
}
