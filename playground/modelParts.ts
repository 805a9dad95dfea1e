import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Look, LookPart } from "../plugins/index.js";
import { layerFor } from "../plugins/looks/look.js";
import { matchesPattern } from "../src/namePattern.js";
import { invertsY } from "../plugins/looks/readOptions.js";
import { roleIn } from "../plugins/looks/selectors.js";
import type { AnyLayer } from "../plugins/looks/types.js";
import { findRoles, type Role, type SurfaceRole } from "../plugins/parts/index.js";
import type { Feature, LiveFeature } from "../src/features/feature.js";
import { collectMeshes, materialsOf, sourceOf } from "../src/mesh/collectMeshes.js";
import type { TextureUse } from "../src/parameters/parameter.js";
import type { Parts } from "./document/derive.js";
import type { Options } from "./document/setup.js";
import { allFeatures, findOn } from "./features.js";

/** One of a mesh's materials, as it was loaded. A look may put another material there. */
interface Slot extends SurfaceRole {
  readonly material: Material;
  readonly index: number;
  /** The values of the features that it came with. */
  readonly originals: Map<Feature, Options>;
}

const liveIn = ({ mesh, index }: Slot, feature: Feature) => findOn(feature, mesh, materialsOf(mesh)[index]);

function toSlot(surface: SurfaceRole): Slot[] {
  const { mesh, material } = surface;
  if (!material) return [];
  const originals = new Map<Feature, Options>();
  for (const feature of allFeatures()) {
    const live = findOn(feature, mesh, material);
    if (live) originals.set(feature, live.parameters.copy());
  }
  return [{ ...surface, material, index: materialsOf(mesh).indexOf(material), originals }];
}

function groupBy(slots: readonly Slot[], nameOf: (slot: Slot) => string): Map<string, Slot[]> {
  const groups = new Map(slots.map((slot) => [nameOf(slot), [] as Slot[]]));
  for (const slot of slots) groups.get(nameOf(slot))!.push(slot);
  return groups;
}

/**
 * A loaded model's parts, and what each came with. Make it before any look.
 * A part is a material or, where one material serves meshes of several roles, each role's share of it.
 */
export class ModelParts implements Parts {
  readonly meshes: AbstractMesh[];
  /** Those that the panel offers. A material that is split can still be named as a whole. */
  readonly names: string[] = [];
  readonly materialNames: string[];
  private readonly slots: Map<string, Slot[]>;

  constructor(root: Node) {
    this.meshes = collectMeshes("The model", root);
    const surfaces = findRoles([...new Set(this.meshes.map(sourceOf))]);
    this.slots = groupBy(surfaces.flatMap(toSlot), ({ material }) => material.name);
    this.materialNames = [...this.slots.keys()];
    for (const [name, slots] of [...this.slots]) {
      const shares = groupBy(slots, ({ role }) => `${name} · ${role ?? "other"}`);
      // A plugin that came with the material is one for all of its meshes.
      const isSplit = shares.size > 1 && slots.every(({ originals }) => !originals.size);
      if (isSplit) shares.forEach((share, title) => this.slots.set(title, share));
      this.names.push(...(isSplit ? shares.keys() : [name]));
    }
  }

  has(part: string): boolean {
    return this.slots.has(part);
  }

  /** The part that one of a mesh's materials belongs to. */
  nameAt(mesh: AbstractMesh, index: number): string | null {
    const material = materialsOf(mesh)[index];
    const isThere = (slot: Slot) => slot.mesh === sourceOf(mesh) && materialsOf(mesh)[slot.index] === material;
    return this.names.find((name) => this.slots.get(name)!.some(isThere)) ?? null;
  }

  meshesOf(part: string | null): AbstractMesh[] {
    return part === null ? this.meshes : this.slots.get(part)!.map(({ mesh }) => mesh);
  }

  /** What a part is taken for by itself, and why. */
  foundFor(part: string): SurfaceRole {
    return this.slots.get(part)![0];
  }

  roleOf(look: Look, part: string): Role | null {
    const given = roleIn(look, this.foundFor(part));
    return given === undefined ? this.foundFor(part).role : given;
  }

  layerOf(look: Look, part: string): AnyLayer {
    return layerFor(look, { ...this.foundFor(part), role: this.roleOf(look, part) });
  }

  namesOf(part: string): string[] {
    return this.materialNames.includes(part) ? [part] : [...new Set(this.meshesOf(part).map(({ name }) => name))];
  }

  selectorOf(part: string): LookPart {
    if (!this.materialNames.includes(part))
      return { materials: this.foundFor(part).material!.name, meshes: this.namesOf(part), exactNames: true };
    const isAmbiguous = this.materialNames.some((name) => name !== part && matchesPattern(part, name));
    return { materials: part, ...(isAmbiguous && { exactNames: true }) };
  }

  owns(part: string, feature: Feature): boolean {
    return this.slots.get(part)!.some(({ originals }) => originals.has(feature));
  }

  /** Each place where the part came with a feature. A look that takes its place leaves no live one. */
  ownOf(part: string, feature: Feature): { live: LiveFeature | null; original: Options }[] {
    return this.slots.get(part)!.flatMap((slot) => {
      const original = slot.originals.get(feature);
      return original ? { live: liveIn(slot, feature), original } : [];
    });
  }

  liveOn(part: string, feature: Feature): LiveFeature | undefined {
    return this.slots.get(part)!.flatMap((slot) => liveIn(slot, feature) ?? [])[0];
  }

  invertsY(part: string, use: TextureUse): boolean {
    return invertsY(this.foundFor(part).material, use);
  }
}
