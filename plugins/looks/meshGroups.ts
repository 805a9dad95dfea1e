import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { LiveFeature, MeshFeature } from "../../src/features/feature.js";
import { assignChanges, copyValues, type FeatureValues, type Request } from "./assignChanges.js";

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
  private added = new Map<string, { live: LiveFeature; values: FeatureValues }>();
  private readonly claims: WeakMap<AbstractMesh, Claim>;

  constructor(
    private readonly feature: MeshFeature,
    private readonly root: Node,
  ) {
    this.claims = claimsByFeature.get(feature) ?? new WeakMap();
    claimsByFeature.set(feature, this.claims);
  }

  /** Meshes in none of the groups get back what they had. */
  set(groups: readonly MeshGroup[]): void {
    const { feature, claims } = this;
    const meshes = [...this.groups, ...groups].flatMap((group) => group.meshes).filter((mesh) => !mesh.isDisposed());
    this.groups = groups;
    const wanted = new Set(groups.flatMap((group) => group.meshes));
    const affected = new Set<MeshGroups>([this]);
    const restored = new Map<LiveFeature | null, AbstractMesh[]>();
    for (const mesh of new Set(meshes)) {
      const claim = claims.get(mesh) ?? { before: feature.find(mesh), looks: new Set() };
      claims.set(mesh, claim);
      if (wanted.has(mesh)) claim.looks.add(this);
      else claim.looks.delete(this);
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
      const key = own.map((mesh) => mesh.uniqueId).join();
      const before = this.added.get(key);
      if (before) assignChanges(before.live.parameters, before.values, request);
      const { values } = request;
      added.set(key, { live: before?.live ?? this.feature.add(own, copyValues(values), this.root), values });
    }
    this.added = added;
  }
}
