import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { CharacterMaterialError, describeValue, reportError } from "../../src/errors.js";
import type { MeshFeature } from "../../src/features/feature.js";
import { findFeature } from "../../src/features/registry.js";
import { formatVersion } from "../../src/formatVersion.js";
import { collectMeshes, materialsOf } from "../../src/mesh/collectMeshes.js";
import { isPBRMaterial } from "../../src/plugin/characterPlugin.js";
import { Looks } from "./builtInLooks.js";
import { listLookFeatures } from "./features.js";
import { copyLook, entriesOf, layerFor, mergeLooks, owner } from "./look.js";
import { LookReader } from "./lookReader.js";
import { MaterialPlugins } from "./materialPlugins.js";
import { MeshGroups, type MeshGroup } from "./meshGroups.js";
import { Resources } from "./resources.js";
import type { Look } from "./types.js";

const applied = /* @__PURE__ */ new WeakMap<Node, AppliedLook>();

/** The longest side of a model's bounds. */
function sizeOf(meshes: readonly AbstractMesh[]): number {
  for (const mesh of meshes) mesh.computeWorldMatrix(true);
  const boxes = meshes.map((mesh) => mesh.getBoundingInfo().boundingBox);
  const [min, max] = [boxes[0].minimumWorld.clone(), boxes[0].maximumWorld.clone()];
  for (const box of boxes) {
    min.minimizeInPlace(box.minimumWorld);
    max.maximizeInPlace(box.maximumWorld);
  }
  return Math.max(...max.subtract(min).asArray()) || 1;
}

/** A look on a model. */
export class AppliedLook {
  private current: Look = {};
  private materials = new Set<MaterialPlugins>();
  private readonly resources: Resources;
  private readonly reader: LookReader;
  private readonly groups: Map<MeshFeature, MeshGroups>;
  private unwatch?: () => void;

  /** @internal */
  constructor(
    private readonly root: Node,
    private readonly meshes: readonly AbstractMesh[],
    look: Look,
  ) {
    this.resources = new Resources(root.getScene(), () => this.apply(this.current));
    this.reader = new LookReader(meshes, sizeOf(meshes), this.resources);
    const features = listLookFeatures().filter((feature): feature is MeshFeature => !feature.type);
    this.groups = new Map(features.map((feature) => [feature, new MeshGroups(feature, root)]));
    this.apply(look, {}, () => applied.get(root)?.dispose());
    applied.set(root, this);
    const observer = root.onDisposeObservable.add(() => this.isNeededByOthers() || this.dispose());
    this.unwatch = () => observer.remove(true);
  }

  /** A copy of the look with all updates, to save or to apply elsewhere. */
  get look(): Look {
    return copyLook({ ...this.current, format: formatVersion });
  }

  /** Merges changes into the look. Numbers and colours take effect without compiling a shader. */
  update(changes: Look): void {
    if (!this.unwatch) throw new CharacterMaterialError(owner, "this look was undone or replaced. Apply it again.");
    const copy = copyLook(changes);
    this.apply(mergeLooks(this.current, copy), copy);
  }

  /** Undoes the look: the model gets back the shading and outlines that it had. */
  dispose(): void {
    if (!this.unwatch) return;
    this.unwatch();
    this.unwatch = undefined;
    applied.delete(this.root);
    this.resources.track(() => {
      for (const plugins of this.materials) plugins.set(this);
      for (const groups of this.groups.values()) groups.set([]);
    });
  }

  /** Whether a mesh that outlives the root, such as a clone, is shaded by this look alone. */
  private isNeededByOthers(): boolean {
    const used = new Set(this.root.getScene().meshes.flatMap((mesh) => (mesh.isDisposed() ? [] : materialsOf(mesh))));
    return [...this.materials].some((plugins) => !plugins.isShared && used.has(plugins.material));
  }

  /** @param beforeChanges runs once the look is known to be good */
  private apply(look: Look, changes: Look = {}, beforeChanges?: () => void): void {
    this.reader.check(look);
    this.resources.track(() => {
      const meshes = this.meshes.filter((mesh) => !mesh.isDisposed());
      const wanted = [...this.findMaterials(look, meshes)].map(
        ([material, mesh]) =>
          [
            material,
            this.reader.readPlugins(layerFor(look, material), layerFor(changes, material), material, mesh),
          ] as const,
      );
      const groups = [...this.groups.keys()].map((feature) => this.groupMeshes(feature, look, changes, meshes));

      beforeChanges?.();
      const materials = new Map(wanted.map(([material, requests]) => [MaterialPlugins.of(material), requests]));
      for (const plugins of new Set([...this.materials, ...materials.keys()]))
        plugins.set(this, materials.get(plugins));
      this.materials = new Set(materials.keys());
      [...this.groups.values()].forEach((each, index) => each.set(groups[index]));
      this.current = look;
    });
  }

  /** Each material that the look can shade, with a mesh that has it. */
  private findMaterials(look: Look, meshes: readonly AbstractMesh[]): Map<PBRBaseMaterial, AbstractMesh> {
    const found = new Map<PBRBaseMaterial, AbstractMesh>();
    const problems: string[] = [];
    for (const mesh of meshes) {
      for (const material of materialsOf(mesh)) {
        if (isPBRMaterial(material)) found.set(material, found.get(material) ?? mesh);
        else if (entriesOf(layerFor(look, material)).some(([key, options]) => options && findFeature(key)!.type)) {
          const has = material ? describeValue(material) : "no material";
          problems.push(`mesh "${mesh.name}" has ${has}, which a look cannot shade. Give it a PBRMaterial.`);
        }
      }
    }
    if (problems.length && !found.size) throw new CharacterMaterialError(owner, problems[0]);
    for (const problem of problems) reportError(this, owner, problem);
    return found;
  }

  private groupMeshes(feature: MeshFeature, look: Look, changes: Look, meshes: readonly AbstractMesh[]): MeshGroup[] {
    const { key } = feature;
    const groups = new Map<string, MeshGroup>();
    for (const mesh of meshes) {
      // A mesh has one line or fur: that of the first of its materials that wants one.
      const wishes = materialsOf(mesh).map((material) => layerFor(look, material)[key]);
      const options = wishes.find(Boolean) ?? wishes[0];
      if (options === undefined) continue;
      const text = JSON.stringify(options);
      if (!groups.has(text)) {
        const named = Object.keys(layerFor(changes, mesh.material)[key] ?? {});
        groups.set(text, { meshes: [], request: options && { values: this.reader.read(key, options, mesh), named } });
      }
      groups.get(text)!.meshes.push(mesh);
    }
    for (const { meshes, request } of groups.values()) {
      const problem = request && feature.describeObstacle(meshes, request.values, this.root);
      if (problem) throw new CharacterMaterialError(`${owner}, ${key}`, problem);
    }
    return [...groups.values()];
  }
}

/**
 * Gives a model a look, outline included, in place of any earlier look on the same root.
 * @param look the name of a built-in look, or a look as JSON
 * @param changes merged into the look, as by `update`
 */
export function ApplyLook(
  root: Node,
  look: keyof typeof Looks | (string & {}) | Look,
  changes: Look = {},
): AppliedLook {
  const isName = typeof look !== "object" || !look;
  if (isName && !Object.hasOwn(Looks, look)) {
    const known = Object.keys(Looks).join('", "');
    throw new CharacterMaterialError(
      owner,
      `unknown look ${describeValue(look)}. Use one of "${known}", or pass a look as an object.`,
    );
  }
  const base = isName ? Looks[look as keyof typeof Looks] : look;
  return new AppliedLook(root, collectMeshes(owner, root), mergeLooks(copyLook(base), copyLook(changes)));
}
