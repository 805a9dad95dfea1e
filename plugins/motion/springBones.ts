import { AddParser } from "@babylonjs/core/Loading/Plugins/babylonFileParser.function.js";
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { CharacterMaterialError, describeValue } from "../../src/errors.js";
import { familyOf } from "../../src/mesh/collectMeshes.js";
import { keepBoundsPosed } from "../../src/motion/posedBounds.js";
import { checkRigNode, readColliders, type Collider } from "../../src/motion/collider.js";
import { frameSize, scaleOf } from "../../src/motion/frames.js";
import { Motion } from "../../src/motion/motion.js";
import { counterpartOf } from "../../src/motion/nodeReferences.js";
import { driverOf, isRigNode, setRotation, type RigNode } from "../../src/motion/rig.js";
import type { Values } from "../../src/parameters/parameter.js";
import { exposeParameters, ParameterSet } from "../../src/parameters/parameterSet.js";
import { readJoints, readSettings, springsName, type Joint, type SpringBonesOptions } from "./joints.js";
import { springParameters, type SpringSettings } from "./parameters.js";
import { copyJoints, parseSprings, saveWithScene } from "./serialization.js";
import { Simulation } from "./simulation.js";

/** Chains that are shorter than this on the screen, in pixels, are not seen to swing. */
const fewestPixels = 2;

/** By root, and by joint. */
const byRoot = /* @__PURE__ */ new WeakMap<Node, SpringBones[]>();
const byJoint = /* @__PURE__ */ new WeakMap<Node, SpringBones>();

export interface SpringBones extends Values<typeof springParameters> {}

/** Swings hair, tails, ears and skirts that are rigged with bones. Its settings are live properties. */
export class SpringBones extends Motion {
  /** The values behind the properties. `parameters.assign({ … })` sets several at once. */
  readonly parameters: ParameterSet<typeof springParameters>;
  /** The model that the springs belong to. Lengths scale with it. */
  readonly root: TransformNode | Bone;
  /** @internal */
  readonly joints: readonly Joint[];
  /** @internal False for springs that their owner makes again, as an avatar does. */
  isSaved = true;
  private simulation: Simulation;
  private readonly meshes: AbstractMesh[];
  /** The settings that the simulation has. A vector can change without a word, so they are compared. */
  private readonly configured = new Float64Array(9);
  private wasSeen = true;
  private readonly undo: (() => void)[];

  /** The springs that were made for `root`, in the order of making: for instance after a saved scene was loaded. */
  static Get(root: Node): SpringBones[] {
    return [...(byRoot.get(root) ?? [])];
  }

  constructor(root: TransformNode | Bone, options: SpringBonesOptions);
  /** @internal */
  constructor(root: RigNode, options: Partial<SpringBonesOptions>, joints: readonly Joint[]);
  constructor(root: RigNode, options: Partial<SpringBonesOptions>, known?: readonly Joint[]) {
    checkRigNode(springsName, "root", root, (root as RigNode | null)?.getScene?.());
    const joints = known ?? readJoints(root, options as SpringBonesOptions);
    const settings = { ...options, chains: undefined, colliders: undefined, center: undefined };
    const parameters = new ParameterSet(springsName, springParameters, settings);
    const taken = joints.find(({ node }) => byJoint.has(node));
    if (taken) {
      const problem = `"${taken.node.name}" swings already. Edit those springs, or dispose them first.`;
      throw new CharacterMaterialError(springsName, problem);
    }

    super(springsName, root.getScene(), "springs");
    this.root = root;
    this.joints = joints;
    this.parameters = parameters;
    this.simulation = this.simulate();
    this.meshes = (familyOf(springsName, root) as AbstractMesh[]).filter((node) => node.getTotalVertices?.());
    byRoot.set(root, [...SpringBones.Get(root), this]);
    for (const { node } of joints) byJoint.set(node, this);
    const observer = root.onDisposeObservable.add(() => this.dispose());
    const swung = this.meshes.filter((mesh) =>
      mesh.skeleton?.bones.some((bone) => byJoint.get(driverOf(bone)) === this),
    );
    this.undo = [() => observer.remove(true), saveWithScene(this), ...swung.map(keepBoundsPosed)];
  }

  /** The nodes and bones that swing. */
  get nodes(): (TransformNode | Bone)[] {
    return this.joints.map(({ node }) => node);
  }

  /**
   * Gives joints settings of their own, or another `center`, in place of those from their chains or their file.
   * @param nodes some of `nodes`; by default all
   */
  edit(changes: SpringSettings & Pick<SpringBonesOptions, "center">, nodes?: readonly (TransformNode | Bone)[]): void {
    const { center, ...others } = changes;
    const [joints, settings] = [this.jointsOf(nodes), readSettings("edit", others)];
    if (center) checkRigNode(springsName, "center", center, this.root.getScene());
    for (const joint of joints) {
      joint.settings = { ...joint.settings, ...settings };
      if (center !== undefined) joint.center = center && driverOf(center);
    }
    this.configured.fill(NaN);
    if (center !== undefined) this.simulation = this.simulate();
  }

  /**
   * Has joints stay out of further shapes, such as a floor or a hand.
   * @param nodes some of `nodes`; by default all
   */
  addColliders(colliders: readonly Collider[], nodes?: readonly (TransformNode | Bone)[]): void {
    const added = readColliders(springsName, colliders, this.root.getScene());
    for (const joint of this.jointsOf(nodes)) joint.colliders = [...joint.colliders, ...added];
    this.simulation = this.simulate();
  }

  /** Returns every joint to its rest, without speed. */
  reset(): void {
    if (!this.isDisposed) this.simulation.reset();
  }

  /** Gives a copy of the model, such as one from `instantiateModelsToScene`, the same springs. */
  clone(root: TransformNode | Bone): SpringBones {
    checkRigNode(springsName, "root", root, this.root.getScene());
    const joints = copyJoints(this.joints, (node) => {
      const counterpart = counterpartOf(node, this.root, root);
      if (counterpart) return driverOf(counterpart);
      const problem = `"${root.name}" has nothing in the place of "${node.name}". Pass a copy of "${this.root.name}".`;
      throw new CharacterMaterialError(springsName, problem);
    });
    return Object.assign(new SpringBones(root, this.parameters.copy(), joints), { autoUpdate: this.autoUpdate });
  }

  /** Leaves every joint at its rest. Disposing the root does this too. */
  override dispose(): void {
    if (this.isDisposed) return;
    super.dispose();
    for (const undo of this.undo) undo();
    const others = SpringBones.Get(this.root).filter((springs) => springs !== this);
    byRoot.set(this.root, others);
    for (const { node, rest } of this.joints) {
      byJoint.delete(node);
      setRotation(node, rest);
    }
  }

  /** @internal Time that is passed by hand gives the same result wherever the camera is. */
  run(seconds: number, isByHand: boolean): void {
    const isSeen = this.root.isEnabled() && (isByHand || this.isSeen());
    if (isSeen) {
      if (this.simulation.isOutdated) this.simulation = this.simulate();
      this.configure();
      this.simulation.advance(seconds, this.wasSeen);
    }
    this.wasSeen = isSeen;
  }

  protected advance(seconds: number): void {
    this.run(seconds, !this.autoUpdate);
  }

  private jointsOf(nodes: readonly RigNode[] = this.nodes): Joint[] {
    if (this.isDisposed) throw new CharacterMaterialError(springsName, "these springs were disposed. Make new ones.");
    const joints = new Map(this.joints.map((joint) => [joint.node, joint]));
    return nodes.map((node) => {
      const joint = isRigNode(node) && joints.get(driverOf(node));
      if (joint) return joint;
      throw new CharacterMaterialError(springsName, `${describeValue(node)} does not swing here. Pass some of nodes.`);
    });
  }

  private simulate(): Simulation {
    this.configured.fill(NaN);
    return new Simulation(this.root, this.joints);
  }

  private configure(): void {
    const { configured: old } = this;
    const { values } = this.parameters;
    const { dragForce, gravityPower, gravityDir, droop, hitRadius, collisionPasses: passes } = values;
    const stiffness = values.stiffness ?? -1;
    const hasPull = old[0] === gravityDir.x && old[1] === gravityDir.y && old[2] === gravityDir.z;
    const hasForces = old[3] === gravityPower && old[4] === stiffness && old[5] === dragForce;
    if (hasPull && hasForces && old[6] === droop && old[7] === hitRadius && old[8] === passes) return;
    old.set([gravityDir.x, gravityDir.y, gravityDir.z, gravityPower, stiffness, dragForce, droop, hitRadius, passes]);
    this.simulation.solver.configure(values);
    this.simulation.wake();
  }

  private isSeen(): boolean {
    const { meshes, root } = this;
    let isShown = !meshes.length;
    for (let index = 0; index < meshes.length && !isShown; index++) {
      isShown = meshes[index].isVisible && meshes[index].isEnabled();
    }
    if (!isShown) return false;

    const scene = root.getScene();
    const camera = scene.activeCamera;
    if (!camera || !meshes.length || camera.mode || (scene.activeCameras?.length ?? 0) > 1) return true;
    const { tracked, anchors, reach } = this.simulation;
    if (!this.wasSeen) tracked.read();
    const { current } = tracked;
    const at = (anchors[0] ?? 0) * frameSize + 9;
    const eye = camera.globalPosition;
    const distance = Math.sqrt(
      (current[at] - eye.x) ** 2 + (current[at + 1] - eye.y) ** 2 + (current[at + 2] - eye.z) ** 2,
    );
    const pixelsARadian = scene.getEngine().getRenderHeight() / camera.fov;
    return reach * scaleOf(current, 0) * pixelsARadian >= fewestPixels * distance;
  }
}

exposeParameters(SpringBones.prototype, springParameters);

AddParser(springsName, (saved: object, _scene, container) =>
  parseSprings(saved, container, (root, joints) => new SpringBones(root, {}, joints)),
);
