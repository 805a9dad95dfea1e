import type { PBRBaseMaterial } from "@babylonjs/core/Materials/PBR/pbrBaseMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { CharacterMaterialError, describeValue, reportError } from "../../src/errors.js";
import { formatVersion } from "../../src/formatVersion.js";
import { collectMeshes, materialsOf, sourceOf } from "../../src/mesh/collectMeshes.js";
import { isPBRMaterial } from "../../src/plugin/characterPlugin.js";
import { describeObstacle, type OutlineStyle } from "../outline/index.js";
import { Looks } from "./builtInLooks.js";
import { Dressing } from "./dressing.js";
import { Lining, type LineGroup } from "./lining.js";
import { copyLook, layerFor, mergeLooks, owner, pluginKeys, type Look } from "./look.js";
import { Supplies } from "./supplies.js";
import { Tailor } from "./tailor.js";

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
  private dressings = new Set<Dressing>();
  private readonly supplies: Supplies;
  private readonly tailor: Tailor;
  private readonly lining: Lining;
  private unwatch?: () => void;

  /** @internal */
  constructor(
    private readonly root: Node,
    private readonly meshes: readonly AbstractMesh[],
    look: Look,
  ) {
    this.supplies = new Supplies(root.getScene(), () => this.wear(this.current));
    this.tailor = new Tailor(meshes, sizeOf(meshes), this.supplies);
    this.lining = new Lining(root.getScene());
    this.wear(look, () => applied.get(root)?.dispose());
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
    this.wear(mergeLooks(this.current, copyLook(changes)));
  }

  /** Undoes the look: the model gets back the shading and outlines that it had. */
  dispose(): void {
    if (!this.unwatch) return;
    this.unwatch();
    this.unwatch = undefined;
    applied.delete(this.root);
    this.supplies.renew(() => {
      for (const dressing of this.dressings) dressing.set(this);
      this.lining.set([]);
    });
  }

  /** Whether a mesh that outlives the root, such as a clone, is shaded by this look alone. */
  private isNeededByOthers(): boolean {
    const used = new Set(this.root.getScene().meshes.flatMap((mesh) => (mesh.isDisposed() ? [] : materialsOf(mesh))));
    return [...this.dressings].some((dressing) => !dressing.isShared && used.has(dressing.material));
  }

  /** @param beforeChanges runs once the look is known to be good */
  private wear(look: Look, beforeChanges?: () => void): void {
    this.tailor.check(look);
    this.supplies.renew(() => {
      const meshes = this.meshes.filter((mesh) => !mesh.isDisposed());
      const outfits = [...this.findMaterials(look, meshes)].map(
        ([material, mesh]) => [material, this.tailor.outfit(layerFor(look, material), material, mesh)] as const,
      );
      const lines = this.groupLines(look, meshes);

      beforeChanges?.();
      const dressings = new Map(outfits.map(([material, outfit]) => [Dressing.of(material), outfit]));
      for (const dressing of new Set([...this.dressings, ...dressings.keys()]))
        dressing.set(this, dressings.get(dressing));
      this.dressings = new Set(dressings.keys());
      this.lining.set(lines);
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
        else if (pluginKeys.some((key) => layerFor(look, material)[key])) {
          const has = material ? describeValue(material) : "no material";
          problems.push(`mesh "${mesh.name}" has ${has}, which a look cannot shade. Give it a PBRMaterial.`);
        }
      }
    }
    if (problems.length && !found.size) throw new CharacterMaterialError(owner, problems[0]);
    for (const problem of problems) reportError(this, owner, problem);
    return found;
  }

  private groupLines(look: Look, meshes: readonly AbstractMesh[]): LineGroup[] {
    const groups = new Map<string, LineGroup>();
    for (const mesh of meshes) {
      // A mesh has one line: that of the first of its materials that wants one.
      const wishes = materialsOf(mesh).map((material) => layerFor(look, material).outline);
      const options = wishes.find(Boolean) ?? wishes[0];
      if (options === undefined) continue;
      const key = JSON.stringify(options);
      if (!groups.has(key))
        groups.set(key, { meshes: [], options: options && this.tailor.read("outline", options, mesh) });
      groups.get(key)!.meshes.push(mesh);
    }
    for (const { meshes, options } of groups.values()) {
      const problem = options && describeObstacle(meshes.map(sourceOf), options as OutlineStyle);
      if (problem) throw new CharacterMaterialError(`${owner}, outline`, problem);
    }
    return [...groups.values()];
  }
}

/**
 * Dresses a model in a look, outline included, in place of any earlier look on the same root.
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
