import type { Node } from "@babylonjs/core/node.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { formatVersion } from "../../src/formatVersion.js";
import { collectMeshes } from "../../src/mesh/collectMeshes.js";
import type { SurfaceRole } from "../parts/index.js";
import { Looks } from "./builtInLooks.js";
import { copyLook, mergeLooks } from "./look.js";
import { owner } from "./owner.js";
import { ModelLook } from "./modelLook.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Look, LookLayer } from "./types.js";

/** A look on a model. */
export class AppliedLook {
  private readonly model: ModelLook;
  private current: Look;

  /** @internal */
  constructor(root: Node, look: Look, given: Look) {
    this.model = ModelLook.replace(root, collectMeshes(owner, root), look, given, this);
    this.current = look;
  }

  /** A copy of the look with all updates, to save or to apply elsewhere. */
  get look(): Look {
    return copyLook({ ...this.current, format: formatVersion });
  }

  /** What each material of each mesh was taken for, and why. */
  get roles(): SurfaceRole[] {
    return this.inUse.roles;
  }

  /** The options that the look and its parts add up to for a mesh, or for one material of its MultiMaterial. */
  layerOf(mesh: AbstractMesh, materialIndex = 0): LookLayer {
    return this.inUse.layerOf(mesh, materialIndex);
  }

  /** Merges changes into the look, on the model and its copies. Numbers and colours take effect without compiling a shader. */
  update(changes: Look): void {
    const { inUse } = this;
    const copy = copyLook(changes);
    const look = mergeLooks(this.current, copy);
    inUse.update(look, copy);
    this.current = look;
  }

  /** Undoes the look: the model and its copies get back the materials, shading, outlines and fur that they had. */
  dispose(): void {
    if (this.model.handle === this) this.model.dispose();
  }

  private get inUse(): ModelLook {
    if (this.model.handle === this) return this.model;
    throw new CharacterMaterialError(owner, "this look was undone or replaced. Apply it again.");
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
  if (isName && !(typeof look === "string" && Object.hasOwn(Looks, look))) {
    const known = Object.keys(Looks).join('", "');
    throw new CharacterMaterialError(
      owner,
      `unknown look ${describeValue(look)}. Use one of "${known}", or pass a look as an object.`,
    );
  }
  const base = copyLook(isName ? Looks[look as keyof typeof Looks] : look);
  const own = copyLook(changes);
  const merged = mergeLooks(base, own);
  // A saved look was made for some other model, so its names may well match nothing here.
  return new AppliedLook(root, merged, base.format === undefined ? merged : own);
}
