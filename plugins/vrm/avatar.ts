import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Node } from "@babylonjs/core/node.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { keepBoundsPosed } from "../../src/motion/posedBounds.js";
import { watchMesh } from "../../src/mesh/watchMesh.js";
import { Motion } from "../../src/motion/motion.js";
import type { SpringBones } from "../motion/index.js";
import { retarget, type RetargetOptions } from "./animation/retarget.js";
import type { VrmAnimation } from "./animation/vrmAnimation.js";
import { createConstraints, type NodeConstraint } from "./constraints.js";
import { separateDeformations, separateMaterialOfClones } from "./copies.js";
import { avatarName, markOf, type Description } from "./description.js";
import { VrmExpressions } from "./expressions.js";
import type { VrmMeta } from "./file/meta.js";
import { VrmFirstPerson } from "./firstPerson.js";
import { VrmHumanoid } from "./humanoid.js";
import { VrmLookAt } from "./lookAt.js";
import { Model } from "./model.js";
import { limitMorphs } from "./morphLimits.js";
import { isRequired, parentRoles, type VrmBoneName } from "./roles.js";
import { createSprings } from "./springs.js";

/** By root. Null is an avatar that was disposed, or that lacks a body. */
const avatars = /* @__PURE__ */ new WeakMap<Node, VrmAvatar | null>();

/** @internal Copies share their description, and with it the picture. */
export const thumbnails = /* @__PURE__ */ new WeakMap<Description, Blob>();

/** A VRM avatar of version 0.x or 1.0. Each frame it applies gaze, expressions, node constraints and springs. */
export class VrmAvatar extends Motion {
  /** The node above all of the avatar's. Move, turn and scale this one. */
  readonly root: TransformNode;
  /** Who made the avatar, and its licence terms. */
  readonly meta: VrmMeta;
  /** The file's picture of the avatar, if it has one. Saved scenes do not keep it. */
  readonly thumbnail: Blob | null;
  readonly humanoid: VrmHumanoid;
  readonly expressions: VrmExpressions;
  readonly lookAt: VrmLookAt;
  readonly firstPerson: VrmFirstPerson;
  /** What swings, or null if nothing does. The avatar updates it. */
  readonly springs: SpringBones | null;
  private readonly constraints: readonly NodeConstraint[];
  private readonly undo: (() => void)[] = [];

  /** The avatar that a node belongs to, or null: of a loaded file, a copy or a saved scene. */
  static Get(node: Node): VrmAvatar | null {
    if (!(node instanceof Node)) {
      throw new CharacterMaterialError(avatarName, `Get needs a mesh or another node, not ${describeValue(node)}.`);
    }
    if (avatars.has(node)) return avatars.get(node)!;
    const description = markOf(node).avatar;
    if (!description) return node.parent && VrmAvatar.Get(node.parent);
    const model = new Model(node as TransformNode, description);
    // Babylon can load or copy only some nodes of a file.
    const isWhole = [...parentRoles.keys()].every((role) => !isRequired(role) || model.nodes[description.bones[role]!]);
    avatars.set(node, isWhole ? model.atRest(() => new VrmAvatar(model)) : null);
    return avatars.get(node)!;
  }

  private constructor(model: Model) {
    const { root, meshes, description } = model;
    super(avatarName, root.getScene(), "avatar");
    this.root = root;
    this.meta = { ...description.meta, version: description.metaVersion };
    this.thumbnail = thumbnails.get(description) ?? null;
    separateDeformations(model);
    for (const mesh of meshes) {
      limitMorphs(mesh);
      this.undo.push(keepBoundsPosed(mesh));
    }
    this.humanoid = new VrmHumanoid(model);
    this.expressions = new VrmExpressions(model);
    this.lookAt = new VrmLookAt(model, this.humanoid, this.expressions);
    this.firstPerson = new VrmFirstPerson(model, this.bone("head")!);
    this.constraints = createConstraints(model);
    this.springs = createSprings(model);

    const bound = new Set(description.expressions.flatMap(({ materials }) => materials.map((bind) => bind.material)));
    this.undo.push(...[...bound].flatMap((material) => model.meshesWith(material)).map(separateMaterialOfClones));
    // A copy's root is made before its other nodes, so its avatar has to wait for them.
    const revive = (copy: Node) => queueMicrotask(() => copy.isDisposed() || VrmAvatar.Get(copy));
    this.undo.push(watchMesh(root as AbstractMesh, () => this.dispose(), revive));
  }

  /** The direction that the avatar faces at rest, in the world. In its file that is +z for 1.0 and -z for 0.x. */
  get forward(): Vector3 {
    const front = new Vector3(0, 0, this.meta.specVersion === "1.0" ? 1 : -1);
    return Vector3.TransformNormal(front, this.root.computeWorldMatrix(true)).normalize();
  }

  /** The file's node for a bone, or null if the avatar has none. The names are those of VRM 1.0. */
  bone(name: VrmBoneName): TransformNode | null {
    return this.humanoid.find(name)?.node ?? null;
  }

  /**
   * Fits a clip to this avatar: one from `LoadVrmAnimationAsync`, or a group that animates a Mixamo rig.
   * @returns a new group, which is stopped, and is disposed with the avatar
   */
  retarget(clip: VrmAnimation | AnimationGroup, options?: RetargetOptions): AnimationGroup {
    const group = retarget(this, clip, options);
    this.undo.push(() => group.dispose());
    return group;
  }

  /** Brings the springs to rest in the present pose, as after a cut to another shot. */
  reset(): void {
    this.update(0);
    this.springs?.reset();
  }

  /** Stops the avatar and its clips, and leaves its meshes. Disposing the root does this too. */
  override dispose(): void {
    if (this.isDisposed) return;
    super.dispose();
    avatars.set(this.root, null);
    this.firstPerson.camera = null;
    this.springs?.dispose();
    for (const undo of this.undo.splice(0)) undo();
  }

  protected advance(seconds: number): void {
    const { constraints, springs } = this;
    if (this.root.isEnabled()) {
      this.lookAt.update();
      this.expressions.update(seconds);
      for (let index = 0; index < constraints.length; index++) constraints[index].update();
    }
    if (springs && !springs.isDisposed) springs.run(seconds, !this.autoUpdate);
  }
}
