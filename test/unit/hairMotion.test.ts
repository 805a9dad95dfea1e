import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { LoadSceneAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import "@babylonjs/core/Loading/Plugins/babylonFileLoader.js";
import "@babylonjs/core/Materials/colorCurves.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { SceneSerializer } from "@babylonjs/core/Misc/sceneSerializer.js";
import "@babylonjs/core/Shaders/pbr.fragment.js";
import "@babylonjs/core/Shaders/pbr.vertex.js";
import { describe, expect, test } from "@jest/globals";
import { CreateHairCards, CreateHairStrands } from "../../plugins/groom/index.js";
import { HairMotion } from "../../plugins/hairMotion/index.js";
import { bobCurves } from "../bench/groomPage.js";
import { nullScene } from "../support/nullScene.js";

const { scene, material, texture } = nullScene();
// NullEngine cannot make the default table.
scene.environmentBRDFTexture = texture();
const range = (length) => Array.from({ length }, (_, index) => index);
const tipsOf = (motion) => motion.getGuides().map((guide) => guide.at(-1));
const farthest = (a, b) => Math.max(...a.map((point, at) => Vector3.Distance(point, b[at])));
const byHand = (hair, options?) => Object.assign(new HairMotion(hair, options), { autoUpdate: false });
/** The length of the bob's hair, in metres. */
const length = 0.16;

/** A bob on a head of radius 0.1 m, in a model whose units are `scale` metres long. */
function bob({ scale = 1, create = CreateHairStrands as typeof CreateHairCards, ...groom } = {}, options?) {
  const head = new TransformNode("head", scene);
  const strands = bobCurves(200).map((curve) => curve.map((value) => 0.1 * scale * value));
  const hair = create("hair", { strands, count: 200, ...groom }, scene);
  hair.parent = head;
  return { head, hair, motion: byHand(hair, { guideCount: 24, ...options }) };
}

function play(motion, seconds, pose: (time: number) => unknown = () => {}, frames = [1 / 60]) {
  for (let time = 0, frame = 0; time < seconds - 1e-9; frame++) {
    const step = Math.min(frames[frame % frames.length], seconds - time);
    pose((time += step));
    motion.update(step);
  }
}

const shake =
  (head, scale = 1) =>
  (time) => {
    head.rotation.set(0.5 * Math.sin(7 * time), Math.sin(9 * time), 0.6 * Math.sin(5 * time));
    head.position.x = 0.1 * scale * Math.sin(8 * time);
  };

describe("a chain of 0.3 m without stiffness", () => {
  const slack = { rootStiffness: 0, tipStiffness: 0, damping: 0, drag: 0, unitsPerMetre: 1 };
  const chain = (points, options?) => {
    const strands = [range(points).map((point) => [0, (-0.3 * point) / (points - 1), 0])];
    return byHand(CreateHairStrands("chain", { strands }, scene), { ...slack, ...options });
  };

  /** Lets it go from 0.05 rad. @returns the times at which the tip swings through the middle, and the peaks between */
  function swing(motion) {
    motion.parameters.assign({ gravity: new Vector3(0.49, -9.8, 0), damping: motion.damping + 6 });
    play(motion, 4);
    motion.parameters.assign({ gravity: new Vector3(0, -9.81, 0), damping: motion.damping - 6 });
    const xs = range(840).map(() => (motion.update(1 / 120), tipsOf(motion)[0].x));
    const crossings = range(839).filter((at) => xs[at] > 0 && xs[at + 1] <= 0);
    const peaks = crossings.slice(1).map((end, at) => Math.max(...xs.slice(crossings[at], end)));
    return { period: (crossings[5] - crossings[0]) / 5 / 120, peaks };
  }

  // 2π√(L/g), and the first mode of fifteen equal masses.
  test.each([
    [2, 1.0988],
    [16, 0.9288],
  ])("of %i points swings in %f s, and never gains energy", (points, wanted) => {
    const { period, peaks } = swing(chain(points));
    expect(Math.abs(period / wanted - 1)).toBeLessThan(0.02);
    expect(peaks).toEqual(peaks.toSorted((a, b) => b - a));
  });

  test("is damped by exp(−γT/2) a period", () => {
    const [free, damped] = [0, 1].map((damping) => swing(chain(2, { damping })).peaks);
    expect(damped[2] / damped[1] / (free[2] / free[1])).toBeCloseTo(Math.exp(-1.0988 / 2), 1);
  });

  test("hangs straight down from a tilted root, and halfway with a stiffness of 1", () => {
    const leans = [0, 1].map((stiffness) => {
      const motion = chain(16, { damping: 6, rootStiffness: stiffness, tipStiffness: stiffness });
      play(motion, 5, (time) => (motion.mesh.rotation.z = 0.87 * Math.min(time, 1)));
      const [tip] = tipsOf(motion);
      return Math.atan2(tip.x, -tip.y);
    });
    expect(leans[0]).toBeCloseTo(0, 2);
    // Guides differ in stiffness by up to a quarter.
    expect(Math.abs(leans[1] / 0.435 - 1)).toBeLessThan(0.16);
  });

  test("leans in a steady wind until drag balances weight, and trails as much behind a runner", () => {
    const blown = chain(2, { drag: 2, damping: 4, wind: new Vector3(3, 0, 0), gustiness: 0 });
    play(blown, 5);
    const running = chain(2, { drag: 2, damping: 4 });
    play(running, 5, (time) => (running.mesh.position.x = -3 * time));
    for (const [[root, tip]] of [blown.getGuides(), running.getGuides()])
      expect((tip.x - root.x) / (root.y - tip.y)).toBeCloseTo((2 * 3) / 9.81, 1);
    blown.gustiness = 1;
    const xs = range(120).map(() => (blown.update(1 / 30), tipsOf(blown)[0].x));
    expect(Math.max(...xs) - Math.min(...xs)).toBeGreaterThan(0.03);
  });

  test("is held by stiffLength near its root, and not swung at all without inertia", () => {
    const falls = [0.01, 0.2].map((stiffLength) => {
      const motion = chain(16, { damping: 6, rootStiffness: 30, stiffLength });
      play(motion, 3, () => (motion.mesh.rotation.z = 0.8));
      return tipsOf(motion)[0].x;
    });
    expect(falls[0]).toBeLessThan(0.04);
    expect(falls[1]).toBeGreaterThan(0.18);
    const carried = chain(16, { inertia: 0, drag: 2 });
    play(carried, 0.5, (time) => (carried.mesh.position.x = time * time));
    expect(tipsOf(carried)[0].x).toBeCloseTo(0.25, 4);
  });

  test("leans on a wall at its clearance, and slides along it more slowly with friction", () => {
    const slides = [0, 100].map((friction) => {
      const wall = {
        node: new TransformNode("wall", scene),
        offset: new Vector3(0, 0, 0.1),
        normal: Vector3.Backward(),
      };
      const motion = chain(2, { colliders: [wall], friction, clearance: 0.02, gravity: new Vector3(0, -7, 7) });
      play(motion, 1);
      expect(tipsOf(motion)[0].z).toBeCloseTo(0.08, 3);
      motion.gravity.x = 2;
      play(motion, 0.1);
      return tipsOf(motion)[0].x;
    });
    // Without friction, half the acceleration times the time squared.
    expect(slides[0]).toBeCloseTo(0.01, 2.5);
    expect(slides[1]).toBeLessThan(0.3 * slides[0]);
  });
});

describe.each([
  ["strands", {}],
  ["cards", { create: CreateHairCards, cardCount: 24, atlasSize: 64 }],
])("a bob of %s", (_, form) => {
  test("keeps its groom while upright, falls when tilted, and comes back", () => {
    const { head, motion } = bob(form);
    const groomed = motion.getGuides().flat();
    play(motion, 10);
    expect(farthest(motion.getGuides().flat(), groomed)).toBeLessThan(1e-6 * length);
    play(motion, 3, (time) => (head.rotation.z = 0.87 * Math.min(time, 1)));
    const leans = motion.getGuides().map((guide) => guide.at(-1).subtract(guide.at(-2)).normalize());
    // A helmet's tips would lean by sin 50° = 0.77. Those that lie on the head cannot fall.
    expect(leans.map(({ x }) => x).sort((a, b) => a - b)[leans.length >> 1]).toBeLessThan(0.45);
    play(motion, 6, (time) => (head.rotation.z = 0.87 * Math.max(1 - time, 0)));
    expect(farthest(motion.getGuides().flat(), groomed)).toBeLessThan(0.01 * length);
  });

  test.each([[[1 / 60]], [[0.004, 0.021, 0.013]]])(
    "keeps its length and stays out of colliders while shaken (%#)",
    (frames) => {
      const floor = new TransformNode("shoulder", scene);
      const shoulder = {
        node: floor,
        offset: new Vector3(-0.2, -0.2, 0),
        tail: new Vector3(0.2, -0.2, 0),
        radius: 0.06,
      };
      const { head, hair, motion: first } = bob(form);
      first.dispose();
      const motion = byHand(hair, { guideCount: 24, colliders: [{ node: head, radius: 0.095 }, shoulder] });
      const lengthsOf = () =>
        motion
          .getGuides()
          .map((guide) => guide.slice(1).reduce((sum, point, at) => sum + Vector3.Distance(point, guide[at]), 0));
      const lengths = lengthsOf();
      const gapsOf = () =>
        motion
          .getGuides()
          .flat()
          .flatMap((point) => [
            Vector3.Distance(point, head.position) - 0.095,
            Math.hypot(Math.max(Math.abs(point.x) - 0.2, 0), point.y + 0.2, point.z) - 0.06,
          ]);
      // A point that is groomed inside may stay as deep.
      const allowed = gapsOf().map((gap) => Math.min(gap, 0));
      let [error, depth, travel, touches] = [0, 0, 0, 0];
      const check = (time) => {
        const gaps = gapsOf();
        error = Math.max(error, ...lengthsOf().map((now, guide) => Math.abs(now / lengths[guide] - 1)));
        depth = Math.max(depth, ...gaps.map((gap, at) => allowed[at] - gap));
        touches += gaps.filter((gap, at) => at % 2 && gap < 0.008).length;
        travel = Math.max(travel, hair.getBoundingInfo().maximum.x);
        shake(head)(time);
      };
      play(motion, 2, check, frames);
      expect(error).toBeLessThan(0.01);
      expect(depth).toBeLessThan(0.001);
      expect(touches).toBeGreaterThan(50);
      expect(travel).toBeGreaterThan(0.2);
    },
  );
});

test("one motion gives the same hair at any frame rate and any scale", () => {
  const run = (frames, scale = 1) => {
    const { head, motion } = bob({ scale });
    const ease = (time) => (1 - Math.cos(Math.PI * Math.min(time / 0.7, 1))) / 2;
    play(motion, 1, (time) => head.rotation.set(0, ease(time), 0.5 * ease(time)), frames);
    return tipsOf(motion).map((tip) => tip.scale(1 / scale));
  };
  const tips = run([1 / 60]);
  for (const other of [
    run([1 / 30]),
    run([1 / 144]),
    run([0.004, 0.031, 0.017, 0.009]),
    run([1 / 60], 0.01),
    run([1 / 60], 100),
  ])
    expect(farthest(other, tips)).toBeLessThan(0.01 * length);
});

test("a teleport carries the hair along, a five-second frame is survived, and reset restores the groom", () => {
  const { head, motion } = bob();
  const groomed = tipsOf(motion);
  const offsets = () => tipsOf(motion).map((tip) => tip.subtract(head.position));
  head.position.x = 100;
  play(motion, 0.2);
  expect(farthest(offsets(), groomed)).toBeLessThan(0.001 * length);
  head.position.x += 3;
  motion.update(5);
  expect(farthest(offsets(), groomed)).toBeLessThan(2 * length);
  play(motion, 0.3, shake(head));
  head.rotation.setAll(0);
  motion.reset();
  play(motion, 0.2);
  expect(farthest(offsets(), groomed)).toBeLessThan(0.001 * length);
});

test("hair that is modelled with z up, or is tilted already, knows which way it hung", () => {
  const strands = bobCurves(50).map((curve) =>
    curve.map((_, at) => curve[at + [0, 1, -1][at % 3]] * (at % 3 === 1 ? -1 : 1)),
  );
  for (const tilt of [0, 0.87]) {
    const hair = CreateHairStrands("hair", { strands }, scene);
    hair.rotation.x = tilt - Math.PI / 2;
    expect(
      byHand(hair)
        .guideOptions.values.down.asArray()
        .map((part) => part + 0),
    ).toEqual([0, 0, -1]);
  }
});

test("a single card of four vertices gives one guide, from its upper edge", () => {
  const card = Object.assign(CreatePlane("card", { width: 0.02, height: 0.3 }, scene), { material });
  const [guide, ...others] = byHand(card, { pointCount: 5 }).getGuides();
  expect(others).toEqual([]);
  expect(guide.map(({ y }) => y)).toEqual([0.15, 0.075, 0, -0.075, -0.15].map((y) => expect.closeTo(y, 1)));
  card.dispose();
  expect(material.pluginManager.getPlugin("HairMotionPlugin")).toBeNull();
  expect(material.shadowDepthWrapper).toBeNull();
});

/** A head of radius 0.1 m on a neck and shoulders, with a bone for the head and one for the rest. */
function bust() {
  const parts = [
    CreateSphere("head", { diameter: 0.2, segments: 8 }, scene),
    CreateCylinder("neck", { diameter: 0.1, height: 0.2 }, scene),
    CreateCylinder("shoulders", { diameter: 0.16, height: 0.44 }, scene),
  ];
  parts[1].position.y = -0.15;
  parts[2].position.y = -0.28;
  parts[2].rotation.z = Math.PI / 2;
  const skin = Mesh.MergeMeshes(parts);
  const heights = [...skin.getVerticesData("position")].filter((_, at) => at % 3 === 1);
  skin.setVerticesData(
    "matricesIndices",
    heights.flatMap((y) => [+(y > -0.11), 0, 0, 0]),
  );
  skin.setVerticesData(
    "matricesWeights",
    heights.flatMap(() => [1, 0, 0, 0]),
  );
  skin.skeleton = new Skeleton("rig", "rig", scene);
  const chest = new Bone("chest", skin.skeleton, null, Matrix.Translation(0, -0.3, 0));
  const head = new Bone("head", skin.skeleton, chest, Matrix.Translation(0, 0.2, 0));
  const strands = bobCurves(120).map((curve) =>
    curve.map((value, at) => 0.1 * value * (at % 3 === 1 && value < 0 ? 4 : 1)),
  );
  return { skin, head, hair: CreateHairStrands("hair", { strands, count: 120, skin }, scene) };
}

test("default colliders fit the skin, each on its own bone, and hair follows the head's bone", () => {
  const { head, hair } = bust();
  const motion = byHand(hair);
  const [skull, , neck, shoulders] = motion.colliders;
  expect([skull.node.name, shoulders.node.name]).toEqual(["head", "chest"]);
  expect([skull.radius, neck.radius, shoulders.radius]).toEqual(
    [0.1, 0.05, 0.08].map((radius) => expect.closeTo(radius, 1.7)),
  );
  expect(Math.abs(shoulders.tail.x - shoulders.offset.x)).toBeGreaterThan(0.2);
  const roots = motion.getGuides().map(([root]) => root);
  play(motion, 1, (time) => (head.rotation = new Vector3(0, (time * Math.PI) / 2, 0)));
  const turned = roots.map(({ x, y, z }) => new Vector3(z, y, -x));
  expect(
    farthest(
      motion.getGuides().map(([root]) => root),
      turned,
    ),
  ).toBeLessThan(1e-5);
});

test("settings and colliders are cloned and saved", async () => {
  const { skin, hair } = bust();
  const motion = byHand(hair, { damping: 7, wind: new Vector3(1, 0, 2), guideCount: 30 });
  const copy = skin.clone("copy");
  copy.skeleton = skin.skeleton.clone("copy");
  const [other] = copy.getChildMeshes() as Mesh[];
  other.skeleton = copy.skeleton;
  const clone = motion.clone(other);
  expect(clone.colliders[0].node).toBe(copy.skeleton.bones[1]);

  for (const mesh of scene.meshes) mesh.doNotSerialize = mesh !== skin && mesh !== hair;
  for (const each of scene.materials) each.doNotSerialize = each !== hair.material;
  const loaded = await LoadSceneAsync(`data:${JSON.stringify(SceneSerializer.Serialize(scene))}`, scene.getEngine());
  const reloaded = HairMotion.Get(loaded.meshes.find(({ name }) => name === "hair") as Mesh);
  play(motion, 0.5);
  for (const each of [clone, reloaded]) {
    play(each, 0.5);
    expect([each.damping, each.wind.asArray(), each.colliders.length]).toEqual([7, [1, 0, 2], motion.colliders.length]);
    expect(farthest(tipsOf(each), tipsOf(motion))).toBeLessThan(0.01 * length);
  }
  loaded.dispose();
});

test("hair that is resting, or is not drawn, uploads nothing", () => {
  const own = nullScene().scene;
  own.useConstantAnimationDeltaTime = true;
  new FreeCamera("camera", new Vector3(0, 0, -5), own);
  const hair = CreateHairStrands("hair", { strands: bobCurves(20) }, own);
  const motion = new HairMotion(hair, { wind: Vector3.Right() });
  let uploads = 0;
  motion["moving"].simulation.tables.upload = () => uploads++;
  const count = (step) => (range(900).forEach(step), (uploads = 0), range(10).forEach(step), uploads);
  hair.isVisible = false;
  expect(count(() => own.render())).toBe(0);
  motion.autoUpdate = false;
  expect(count(() => motion.update(1 / 60))).toBe(10);
  motion.wind.setAll(0);
  expect(count(() => motion.update(1 / 60))).toBe(0);
});

test.each([
  ["damping must be a number from 0", { damping: -1 }],
  ['unknown option "stifness"', { stifness: 1 }],
  ["guideCount must be a whole number", { guideCount: 0.5 }],
  ["wind must be a Vector3", { wind: [1, 0, 0] }],
  ["down must not be zero", { down: Vector3.Zero() }],
  ["colliders[0].node must be a TransformNode", { colliders: [{ radius: 1 }] }],
  ["skin must be a Mesh", { skin: "body" }],
  ["options must be a plain object", 3],
])("HairMotion says: %s", (message, options) => {
  const hair = CreateHairStrands("hair", { strands: bobCurves(3) }, scene);
  expect(() => new HairMotion(hair, options as never)).toThrow(`HairMotion: ${message}`);
  expect([HairMotion.Get(hair), hair.material.pluginManager.getPlugin("HairMotionPlugin")]).toEqual([null, null]);
});

test("HairMotion names a mesh that it cannot move", () => {
  const { hair, head } = bob();
  expect(() => new HairMotion(hair)).toThrow('mesh "hair" moves already');
  expect(() => new HairMotion(head as Mesh)).toThrow("hair must be a Mesh with vertices");
  const card = Object.assign(CreatePlane("card", {}, scene), { material: new StandardMaterial("old", scene) });
  expect(() => new HairMotion(card)).toThrow('needs a PBRMaterial, not StandardMaterial "old"');
});
