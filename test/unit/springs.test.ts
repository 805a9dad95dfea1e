import { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import "@babylonjs/core/Loading/Plugins/babylonFileLoader.js";
import { LoadSceneAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { SceneSerializer } from "@babylonjs/core/Misc/sceneSerializer.js";
import { Scene } from "@babylonjs/core/scene.js";
import { describe, expect, jest, test } from "@jest/globals";
import { SpringBones } from "../../plugins/motion/index.js";
import { SpringSolver } from "../../plugins/motion/springSolver.js";

Logger.LogLevels = Logger.NoneLogLevel;
const degrees = 180 / Math.PI;
const rates = [[1 / 30], [1 / 60], [1 / 144], [0.004, 0.029, 0.011, 0.05]].map((frames) => [frames]);
const at = (node) => node.computeWorldMatrix(true).getTranslation();

/** A head on a root, and nodes that hang from it in a row. */
function rig({ count = 2, length = 0.1, scene = new Scene(new NullEngine()) } = {}) {
  const root = new TransformNode("root", scene);
  const head = Object.assign(new TransformNode("head", scene), { parent: root });
  const nodes = [];
  for (let index = 0; index < count; index++) {
    nodes.push(Object.assign(new TransformNode("hair", scene), { parent: nodes.at(-1) ?? head }));
    nodes[index].position.y = index ? -length : 0;
    nodes[index].rotationQuaternion = Quaternion.Identity();
  }
  const reach = () => at(nodes.at(-1)).subtract(at(nodes[0]));
  return { scene, root, head, nodes, reach, angle: () => degrees * Math.atan2(reach().x, -reach().y) };
}

/** Plays `seconds` in frames of these lengths. `pose` gets the time at the end of each. */
function play(springs, seconds, frames = [1 / 60], pose = (time) => time, look = () => {}) {
  for (let time = 0, frame = 0; time < seconds - 1e-9; frame++) {
    const length = Math.min(frames[frame % frames.length], seconds - time);
    pose((time += length));
    springs.update(length);
    look();
  }
}

const sideways = { stiffness: 1, dragForce: 0.4, gravityPower: 0.5, gravityDir: Vector3.Right() };

describe("the specification's angles", () => {
  test.each(rates)("sideways gravity settles at atan(0.5), and peaks as at 60 Hz: %j", (frames) => {
    const { root, nodes, angle } = rig();
    let peak = 0;
    const springs = new SpringBones(root, { chains: [{ joints: nodes }], ...sideways });
    play(springs, 3, frames, undefined, () => (peak = Math.max(peak, angle())));
    expect(angle()).toBeCloseTo(26.565, 2);
    // Frames can fall on both sides of the peak, but never above it.
    expect(peak).toBeGreaterThan(27.3);
    expect(peak).toBeLessThan(27.52);
  });

  test.each(rates)("a root at 1 m/s is trailed by atan(0.4): %j", (frames) => {
    const { root, nodes, angle } = rig();
    const springs = new SpringBones(root, { chains: [{ joints: nodes }], stiffness: 1 });
    play(springs, 3, frames, (time) => (root.position.x = -time));
    expect(angle()).toBeCloseTo(21.801, 1);
  });

  test.each([0.01, 100, -1])("at a scale of %d, too", (scale) => {
    const { root, nodes, angle } = rig();
    root.scaling.set(Math.abs(scale), Math.abs(scale), scale);
    const springs = new SpringBones(root, { chains: [{ joints: nodes }], stiffness: 1 });
    play(springs, 3, undefined, (time) => (root.position.x = -time * Math.abs(scale)));
    expect(angle()).toBeCloseTo(21.801, 1);
  });

  test("a center's motion causes no swing at any speed, and gravity stays in the world", () => {
    const { root, nodes, angle } = rig();
    root.rotation.y = 1;
    const springs = new SpringBones(root, { chains: [{ joints: nodes }], center: root, ...sideways });
    play(springs, 3, undefined, (time) => (root.position.x = 300 * time));
    expect(angle()).toBeCloseTo(26.565, 1);
  });

  test("a joint's settings come before its chain's, and those before the live ones", () => {
    const { root, nodes, angle } = rig();
    const joints = [{ node: nodes[0], stiffness: 2 }, nodes[1]];
    const springs = new SpringBones(root, { chains: [{ joints, stiffness: 9, gravityPower: 2 }], ...sideways });
    play(springs, 3);
    expect(angle()).toBeCloseTo(45, 2);
    springs.gravityDir = Vector3.Right();
    springs.update(0);
    springs.gravityDir.x = -1;
    play(springs, 3);
    expect(angle()).toBeCloseTo(-45, 2);
  });
});

test("joints can be edited, and given more colliders", () => {
  const { root, nodes, angle, reach } = rig();
  const springs = new SpringBones(root, { chains: [{ joints: nodes, ...sideways }] });
  springs.edit({ gravityPower: 1, center: root }, [nodes[0]]);
  play(springs, 3, undefined, (time) => (root.position.x = time));
  expect(angle()).toBeCloseTo(45, 2);
  springs.addColliders([{ node: root, normal: Vector3.Left(), offset: new Vector3(0.05, 0, 0) }]);
  play(springs, 3);
  expect(reach().x).toBeCloseTo(0.05, 3);
  expect(() => springs.edit({}, [root])).toThrow('TransformNode "root" does not swing here');
});

describe("with no options", () => {
  function shake(frames, length = 0.08) {
    const { root, head, nodes, reach } = rig({ count: 5, length });
    const springs = new SpringBones(root, { chains: [nodes[0]] });
    play(springs, 1.5, frames, (time) => {
      head.position.x = 2 * length * Math.sin(5 * time);
      head.rotation.z = 0.5 * Math.sin(4 * time);
    });
    return reach().scale(1 / (4 * length));
  }

  test.each(rates)("the tip is within 1%% of where it is at 60 Hz: %j", (frames) => {
    expect(Vector3.Distance(shake(frames), shake([1 / 60]))).toBeLessThan(0.01);
  });

  test.each([0.0008, 8])("a model made with joints of %d moves alike", (length) => {
    expect(Vector3.Distance(shake([1 / 60], length), shake([1 / 60]))).toBeLessThan(1e-4);
  });

  test("an upright head keeps its hair, and a tilted one lets it fall", () => {
    const { root, head, nodes, angle } = rig();
    nodes[1].position.set(0.06, -0.08, 0);
    const springs = new SpringBones(root, { chains: [nodes[0]] });
    play(springs, 10);
    expect(angle()).toBeCloseTo(degrees * Math.atan(0.75), 4);

    nodes[1].position.set(0, -0.1, 0);
    springs.dispose();
    const hanging = new SpringBones(root, { chains: [nodes[0]] });
    head.rotation.z = 1;
    play(hanging, 5);
    expect(angle()).toBeCloseTo(degrees * Math.atan2(0.6 * Math.sin(1), 0.6 * Math.cos(1) + 0.4), 2);
  });

  test.each([1 / 60, 5, 0])("a teleport in a frame of %d s carries the hair along", (seconds) => {
    const { root, nodes, angle } = rig();
    const springs = new SpringBones(root, { chains: [{ joints: nodes }], ...sideways });
    play(springs, 3);
    root.position.x = 100;
    springs.update(seconds);
    expect(angle()).toBeCloseTo(26.565, 1);
    springs.reset();
    expect(angle()).toBeCloseTo(0, 3);
  });

  test("a root that was scaled to nothing recovers", () => {
    const { root, nodes, angle } = rig();
    const springs = new SpringBones(root, { chains: [nodes[0]], ...sideways });
    play(springs, 4, undefined, (time) => root.scaling.setAll(time < 0.5 ? 0 : 1));
    expect(angle()).toBeCloseTo(26.565, 2);
  });
});

describe("rigs", () => {
  test("bones without nodes swing in their mesh's space, and its bounds follow", () => {
    const { scene } = rig();
    const mesh = CreateBox("body", {}, scene);
    mesh.rotation.y = Math.PI / 2;
    mesh.skeleton = new Skeleton("skeleton", "skeleton", scene);
    const tail = new Bone("tail", mesh.skeleton, null, Matrix.RotationY(0.3));
    const tip = new Bone("tip", mesh.skeleton, tail, Matrix.Translation(0, -0.1, 0));
    mesh.setVerticesData("matricesIndices", Array(96).fill(0));
    mesh.setVerticesData("matricesWeights", Array(96).fill(0.25));
    play(new SpringBones(mesh, { chains: [tail], ...sideways }), 3);
    // The box has turned with its bone, about the mesh's x axis.
    expect(mesh.getBoundingInfo().maximum.y).toBeCloseTo(1.5 / Math.sqrt(5), 4);
    mesh.computeWorldMatrix(true);
    const { x, y } = tip.getAbsolutePosition(mesh);
    expect(degrees * Math.atan2(x, -y)).toBeCloseTo(26.565, 2);
  });

  test("an animated joint is followed, and Euler angles stay Euler angles", () => {
    const { root, nodes, angle } = rig();
    nodes[0].rotationQuaternion = null;
    const springs = new SpringBones(root, { chains: [{ joints: nodes }], stiffness: 1 });
    play(springs, 1 / 60, undefined, () => nodes[0].rotation.set(0, 0, 0.5));
    expect(angle()).toBeLessThan(10);
    play(springs, 3, undefined, () => nodes[0].rotation.set(0, 0, 0.5));
    expect(angle()).toBeCloseTo(0.5 * degrees, 2);
    expect(nodes[0].rotationQuaternion).toBeNull();
  });

  test.each(rates)("no end is a millimetre inside a moving collider: %j", (frames) => {
    const { root, head, nodes } = rig({ count: 6, length: 0.05 });
    const leg = Object.assign(new TransformNode("leg"), { parent: head });
    const colliders = [{ node: leg, radius: 0.06, offset: new Vector3(0, -0.15, -1), tail: new Vector3(0, -0.15, 1) }];
    leg.position.x = -0.2;
    const springs = new SpringBones(root, { chains: [nodes[0]], colliders });
    let least = Infinity;
    const gapOf = (node) => Math.hypot(at(node).x - leg.position.x, at(node).y + 0.15) - 0.06;
    const kick = (time) => (leg.position.x = -0.2 * Math.cos(6 * time));
    play(springs, 3, frames, kick, () => (least = Math.min(least, ...nodes.map(gapOf))));
    expect(Math.abs(least)).toBeLessThan(0.001);
  });

  test("a collider on another chain is met where it has swung to", () => {
    const { scene, root, head, nodes } = rig();
    const other = rig({ scene }).nodes;
    other[0].parent = head;
    other[0].position.x = -0.06;
    const chains = [
      { joints: nodes, colliders: [{ node: other[1], radius: 0.03 }] },
      { joints: other, ...sideways },
    ];
    play(new SpringBones(root, { chains }), 3);
    expect(at(other[1]).x).toBeCloseTo(-0.06 + 0.1 / Math.sqrt(5), 4);
    expect(Vector3.Distance(at(other[1]), at(nodes[1]))).toBeCloseTo(0.03, 3);
  });
});

test("the scene's clock runs springs only while they move and can be seen", () => {
  const { scene, root, nodes, angle } = rig();
  const camera = new FreeCamera("camera", new Vector3(0, 0, -2), scene);
  const mesh = Object.assign(CreateBox("body", {}, scene), { parent: root });
  scene.useConstantAnimationDeltaTime = true;
  new SpringBones(root, { chains: [nodes[0]], ...sideways });
  const solve = jest.spyOn(SpringSolver.prototype, "solve");
  function passes(frames, change = () => {}) {
    solve.mockClear();
    for (let frame = 0; frame < frames; frame++) {
      change();
      scene.render();
    }
    return solve.mock.calls.length;
  }
  const walk = () => void (root.position.z += 0.01);

  passes(200);
  expect(angle()).toBeCloseTo(26.565, 2);
  expect(passes(10)).toBe(0);
  expect(passes(2, walk)).toBeGreaterThan(0);
  mesh.isVisible = false;
  expect(passes(2, walk)).toBe(0);
  mesh.isVisible = true;
  camera.position.z = -500;
  passes(1);
  expect(passes(2, walk)).toBe(0);
  root.position.z = -498;
  expect(passes(2, walk)).toBeGreaterThan(0);
  expect(angle()).toBeCloseTo(26.565, 0);
  root.dispose();
  expect(passes(2)).toBe(0);
  solve.mockRestore();
});

describe("copies", () => {
  function swung() {
    const model = rig({ count: 3 });
    const { root, head, nodes } = model;
    const colliders = [{ node: head, radius: 0.05, offset: new Vector3(0.09, -0.1, 0) }];
    const springs = new SpringBones(root, { chains: [{ node: nodes[0], hitRadius: 0.01 }], colliders, ...sideways });
    play(springs, 3);
    return { ...model, springs };
  }
  function expectAlike(copy, original) {
    expect(copy.nodes[0]).not.toBe(original.nodes[0]);
    play(copy, 3);
    expect(Vector3.Distance(at(copy.nodes[2]), at(original.nodes[2]))).toBeLessThan(1e-5);
  }

  test("a clone of a swung model has its rest, settings and colliders", () => {
    const { scene, root, springs } = swung();
    expectAlike(springs.clone(root.clone("copy", null)), springs);
    const container = new AssetContainer(scene);
    container.transformNodes.push(root, ...root.getDescendants());
    expectAlike(springs.clone(container.instantiateModelsToScene(() => "same").rootNodes[0]), springs);
  });

  test("so has a saved scene", async () => {
    const { scene, springs } = swung();
    const loaded = await LoadSceneAsync(`data:${JSON.stringify(SceneSerializer.Serialize(scene))}`, new NullEngine());
    expectAlike(SpringBones.Get(loaded.getTransformNodeByName("root"))[0], springs);
  });
});

test("bad options are named, and leave the nodes free", () => {
  const { root, head, nodes } = rig();
  const making = (options) => () => new SpringBones(root, options);
  expect(() => new SpringBones(null, { chains: nodes })).toThrow("SpringBones: root must be a TransformNode or Bone");
  expect(making(undefined)).toThrow("needs chains");
  expect(making({ chains: [null] })).toThrow("chains[0] must be a TransformNode or Bone, not null");
  expect(making({ chains: ["hair"] })).toThrow('chains[0] must be a TransformNode or Bone, not "hair"');
  expect(making({ chains: [rig().head] })).toThrow("in another scene");
  expect(making({ chains: [{ joints: [nodes[1], head] }] })).toThrow('"head" is not below "hair"');
  expect(making({ chains: [{ joints: [head] }] })).toThrow("chains[0] has no length");
  expect(making({ chains: [{ node: head, dragForce: 2 }] })).toThrow(
    "chains[0]: dragForce must be a number from 0 to 1",
  );
  expect(making({ chains: [head], stifness: 1 })).toThrow('unknown option "stifness"');
  making({ chains: [head] })();
  expect(making({ chains: [nodes[0]] })).toThrow('"hair" swings already');
});
