import { AddParser } from "@babylonjs/core/Loading/Plugins/babylonFileParser.function.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { checkMesh } from "../../src/arguments.js";
import { CharacterMaterialError, describeValue, reportCaught } from "../../src/errors.js";
import { readColliders, type Collider, type FullCollider } from "../../src/motion/collider.js";
import { Motion } from "../../src/motion/motion.js";
import { counterpartOf } from "../../src/motion/nodeReferences.js";
import type { RigNode } from "../../src/motion/rig.js";
import type { Options } from "../../src/parameters/parameter.js";
import { exposeParameters, ParameterSet } from "../../src/parameters/parameterSet.js";
import { isPBRMaterial } from "../../src/plugin/characterPlugin.js";
import { Anchors } from "./anchors.js";
import { findSkins, fitColliders } from "./fitColliders.js";
import { pointsOf, readHair } from "./guides/readHair.js";
import { MovingMesh } from "./movingMesh.js";
import { guideOptions, motionName, motionSettings, type MotionSettings } from "./parameters.js";
import { parseMotions, saveWithScene } from "./serialization.js";
import { Simulation } from "./simulation.js";

export interface HairMotionOptions extends Options<typeof motionSettings & typeof guideOptions> {
  /** What the hair stays out of. By default, capsules that are fitted to the head, neck and shoulders of `skin`. */
  colliders?: readonly Collider[];
  /** The body under the hair. By default the hair's parent, the meshes beside it, and those with its skeleton. */
  skin?: Mesh | readonly Mesh[];
}

const byMesh = /* @__PURE__ */ new WeakMap<Mesh, HairMotion>();

function checkHair(mesh: Mesh): void {
  checkMesh(motionName, "hair", mesh);
  const refuse = (problem: string) => {
    throw new CharacterMaterialError(motionName, `mesh "${mesh.name}" ${problem}`);
  };
  if (byMesh.has(mesh)) refuse("moves already. Edit HairMotion.Get(mesh), or dispose it first.");
  if (!isPBRMaterial(mesh.material))
    refuse(`needs a PBRMaterial, not ${describeValue(mesh.material)}. Give the hair a mesh and a material of its own.`);
}

export interface HairMotion extends MotionSettings {}

/** Makes a mesh of strands or cards fall, swing and blow in the wind. Its settings are live properties. */
export class HairMotion extends Motion {
  /** The values behind the properties. `parameters.assign({ … })` sets several at once. */
  readonly parameters: ParameterSet<typeof motionSettings>;
  readonly mesh: Mesh;
  /** The colliders in use, given or fitted. To change them, make a new HairMotion. */
  readonly colliders: readonly Readonly<Collider>[];
  /** @internal */
  readonly guideOptions: ParameterSet<typeof guideOptions>;
  private moving: MovingMesh;
  private wasSeen = true;
  private readonly detach: () => void;

  /** The motion of a mesh, if it has one: for instance after a saved scene was loaded. */
  static Get(mesh: Mesh): HairMotion | null {
    return byMesh.get(mesh) ?? null;
  }

  constructor(hair: Mesh, options: HairMotionOptions = {}) {
    checkHair(hair);
    // This names every option if one is misspelt.
    const all = new ParameterSet(motionName, { ...motionSettings, ...guideOptions });
    const isObject = typeof options === "object" && options && !("getClassName" in options);
    const { colliders: given, skin, ...rest } = isObject ? options : ({} as HairMotionOptions);
    all.assign(isObject ? rest : options);
    const { guideCount, pointCount, down, ...settings } = all.copy();
    if (down?.length() === 0) throw new CharacterMaterialError(motionName, "down must not be zero. Give a direction.");
    const skins = skin === undefined ? findSkins(hair) : [skin].flat();
    for (const each of skins) checkMesh(motionName, "skin", each);
    const scene = hair.getScene();
    const checked = given === undefined ? undefined : readColliders(motionName, given, scene);

    const guides = new ParameterSet(motionName, guideOptions, { guideCount, pointCount, down });
    const shape = readHair(hair, guides.values);
    guides.values.down = shape.down;
    const anchors = new Anchors(hair, shape.vertices);
    const bone = anchors.mainBoneOf(anchors.ofPoint[0]);
    const colliders = checked ?? readColliders(motionName, fitColliders(hair, shape, skins, bone), scene);
    const moving = new MovingMesh(hair, new Simulation(hair, shape, anchors, colliders));

    super(motionName, scene, "hair");
    this.mesh = hair;
    this.parameters = new ParameterSet(motionName, motionSettings, settings);
    this.guideOptions = guides;
    this.colliders = colliders;
    this.moving = moving;
    byMesh.set(hair, this);
    const observer = hair.onDisposeObservable.add(() => this.dispose());
    const stopSaving = saveWithScene(this);
    this.detach = () => {
      observer.remove(true);
      stopSaving();
    };
  }

  /** The simulated guides as they are drawn, from root to tip in world space. Each call makes new vectors. */
  getGuides(): Vector3[][] {
    const { simulation } = this.moving;
    return Array.from({ length: simulation.hair.guides.count }, (_, guide) => pointsOf(simulation.readGuide(guide)));
  }

  /** Returns the hair to its groom, without speed. */
  reset(): void {
    if (!this.isDisposed) this.moving.reset();
  }

  /** Gives a copy of the hair the same settings, and the colliders of its own copy of the model. */
  clone(hair: Mesh): HairMotion {
    checkMesh(motionName, "hair", hair);
    let [root, copy]: Node[] = [this.mesh, hair];
    while (root.parent && copy.parent && root.parent !== copy.parent) [root, copy] = [root.parent, copy.parent];
    const nodeOf = (node: RigNode) => counterpartOf(node, root, copy) ?? node;
    const colliders = (this.colliders as FullCollider[]).map((collider) => ({
      ...collider,
      node: nodeOf(collider.node),
      tailNode: nodeOf(collider.tailNode),
    }));
    const options = { ...this.parameters.copy(), ...this.guideOptions.copy(), colliders };
    return Object.assign(new HairMotion(hair, options), { autoUpdate: this.autoUpdate });
  }

  /** Leaves the hair as groomed. Disposing the mesh does this too. */
  override dispose(): void {
    if (this.isDisposed) return;
    super.dispose();
    this.detach();
    this.moving.dispose();
    byMesh.delete(this.mesh);
  }

  /** Time that is passed by hand gives the same result wherever the camera is. */
  protected advance(seconds: number): void {
    if (this.moving.isOutdated && !this.rebuild()) return;
    const isSeen = !this.autoUpdate || this.moving.simulation.tables.isSeen;
    if (isSeen) this.moving.advance(seconds, this.parameters.values, this.wasSeen);
    this.wasSeen = isSeen;
  }

  /** Follows a new material, skeleton or geometry. @returns false if the mesh can no longer move */
  private rebuild(): boolean {
    const { mesh } = this;
    try {
      const shape = readHair(mesh, this.guideOptions.values);
      const anchors = new Anchors(mesh, shape.vertices);
      const simulation = new Simulation(mesh, shape, anchors, this.colliders as FullCollider[]);
      this.moving.dispose();
      this.moving = new MovingMesh(mesh, simulation);
      return true;
    } catch (error) {
      reportCaught(this, motionName, error as Error);
      this.dispose();
      return false;
    }
  }
}

exposeParameters(HairMotion.prototype, motionSettings);

AddParser(motionName, (saved: object, _scene, container) =>
  parseMotions(saved, container, (mesh, options) => new HairMotion(mesh, options)),
);
