import type { IGLTF } from "@babylonjs/loaders/glTF/2.0/index.js";
import { CharacterMaterialError } from "../../../src/errors.js";
import { isIndex, PropertyReader, type Json } from "../../../src/gltf/propertyReader.js";
import { float } from "../../../src/parameters/parameter.js";
import type { Description } from "../description.js";
import { isRequired, isRole, parentRoles } from "../roles.js";

export const loaderName = "RegisterVrmLoader";

const anyNumber = /* @__PURE__ */ float(0, [-1e9, 1e9]);

/** Editors keep numbers that their sliders would not allow, so those are clamped and no fault of the file. */
export const numberOf = (reader: PropertyReader, name: string, initial: number, min = -Infinity, max = Infinity) =>
  Math.min(Math.max(reader.value(name, anyNumber) ?? initial, min), max);

/** Some exporters write null for what they leave out. */
const withoutNulls = (json: unknown) =>
  JSON.parse(JSON.stringify(json ?? {}), (_, value: unknown) => value ?? undefined) as Json;

/** The JSON of an avatar's file, with the checks of references that both versions share. */
export class VrmFile {
  /** A sentence for each thing that was left out because it refers to nothing. */
  readonly skipped: string[] = [];
  readonly extensions: PropertyReader;

  constructor(readonly gltf: IGLTF) {
    this.extensions = this.readerOf(gltf.extensions, "the avatar");
  }

  get nodes(): NonNullable<IGLTF["nodes"]> {
    return this.gltf.nodes ?? [];
  }

  readerOf(json: unknown, name: string): PropertyReader {
    return new PropertyReader({ owner: loaderName, name, textureCount: 0 }, withoutNulls(json));
  }

  nameOf(node: number): string {
    return `"${this.nodes[node].name || `node${node}`}"`;
  }

  /** @returns the index, or nothing if it dangles. VRM 0.x writes -1 for none. */
  index(reader: PropertyReader, name: string, kind: string, count: number, value = reader.json[name]) {
    if (isIndex(value, count)) return value;
    if (value === -1) return undefined;
    const found = JSON.stringify(value)?.slice(0, 80) ?? "missing";
    this.skipped.push(`${reader.path}${name} is ${found}, but must be the index of one of ${count} ${kind}`);
    return undefined;
  }

  node(reader: PropertyReader, name = "node"): number | undefined {
    return this.index(reader, name, "nodes", this.nodes.length);
  }

  /** What the good indices of a list refer to. */
  pick<T>(reader: PropertyReader, name: string, kind: string, all: readonly T[]): T[] {
    const indices = reader.list(name).map((value, at) => this.index(reader, `${name}[${at}]`, kind, all.length, value));
    return indices.filter((index) => index !== undefined).map((index) => all[index]);
  }

  /** @returns a bind's morph target, if the mesh has it */
  morph(bind: PropertyReader, mesh: number | undefined): number | undefined {
    const count = this.gltf.meshes?.[mesh ?? -1]?.primitives?.[0]?.targets?.length ?? 0;
    return this.index(bind, "index", "morph targets", count);
  }

  /** @param entries each with the name of its role in VRM 1.0 */
  bones(entries: [string, PropertyReader][]): Description["bones"] {
    const bones: Description["bones"] = {};
    for (const [role, bone] of entries) if (isRole(role)) bones[role] ??= this.node(bone);
    const missing = [...parentRoles.keys()].filter((role) => isRequired(role) && bones[role] === undefined);
    if (!missing.length) return bones;
    const causes = this.skipped.map((cause) => ` ${cause}.`).join("");
    return this.refuse(`the avatar's humanoid has no ${missing.join(", ")}, which VRM requires.${causes}`);
  }

  /** The nodes above one, nearest first. */
  ancestorsOf(node: number): number[] {
    const above: number[] = [];
    // The loader's own root has the index -1. A loop of parents is for the loader to refuse.
    for (let at = this.nodes[node].parent; at && at.index >= 0 && above.length < this.nodes.length; at = at.parent) {
      above.push(at.index);
    }
    return above;
  }

  refuse(problem: string): never {
    throw new CharacterMaterialError(loaderName, `${problem} Correct the file, or export it again.`);
  }
}
