import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { describe, expect, test } from "@jest/globals";
import { readColliders } from "../../src/motion/collider.js";
import { ColliderSet } from "../../src/motion/colliderSet.js";
import { Motion } from "../../src/motion/motion.js";
import { StepClock } from "../../src/motion/stepClock.js";
import { TrackedNodes } from "../../src/motion/trackedNodes.js";
import { nullScene } from "../support/nullScene.js";

const closeTo = (numbers) => Array.from(numbers, (number: number) => expect.closeTo(number, 4));
const frameOf = (matrix) => closeTo(matrix.m.filter((_, index) => index % 4 < 3));

describe("the clock", () => {
  test.each([[[1 / 30]], [[1 / 60]], [[1 / 144]], [[0.003, 0.031, 0.016]]])("ends steps on time at %j", (frames) => {
    const clock = new StepClock(1 / 60);
    const ends = [];
    for (let frame = 0, time = 0; ends.length < 600; time += frames[frame++ % frames.length]) {
      const seconds = frames[frame % frames.length];
      const steps = clock.advance(seconds);
      for (let step = 0; step < steps; step++) ends.push(60 * (time + clock.blendAt(step) * seconds));
    }
    expect(ends).toEqual(closeTo(ends.map((_, index) => index + 1)));
  });

  test("cuts a five-second frame short", () => {
    const clock = new StepClock(1 / 60);
    expect(clock.advance(5)).toBe(6);
    expect(clock.blendAt(5)).toBe(1);
  });

  test("runs motions by stage, after the application's observers, at the scene's pace", () => {
    const { scene, mesh } = nullScene();
    mesh.dispose();
    new FreeCamera("camera", Vector3.Zero(), scene);
    scene.useConstantAnimationDeltaTime = true;
    scene.animationTimeScale = 0.5;
    const calls = [];
    class Probe extends Motion {
      constructor(readonly stage) {
        super("Probe", scene, stage);
      }
      reset() {}
      advance(seconds) {
        calls.push([this.stage, seconds]);
      }
    }
    const [hair, springs] = ["hair", "springs", "avatar"].map((stage) => new Probe(stage));
    scene.onBeforeRenderObservable.add(() => calls.push("user"));
    scene.render();
    expect(calls).toEqual(["user", ...["avatar", "springs", "hair"].map((stage) => [stage, expect.closeTo(0.008, 6)])]);

    hair.autoUpdate = false;
    springs.dispose();
    calls.length = 0;
    scene.animationsEnabled = false;
    scene.render();
    expect(calls).toEqual(["user", ["avatar", 0]]);
    expect(() => hair.update(NaN)).toThrow("Probe: update needs the seconds");
  });
});

describe("tracked nodes", () => {
  test("agree with Babylon through mirrors, pivots, bones and new parents", () => {
    const { scene, mesh } = nullScene();
    const [top, pivoted, other] = ["top", "pivoted", "other"].map((name) => new TransformNode(name, scene));
    top.scaling.set(2, 1, -3);
    top.rotation.set(0.1, 0.2, 0.3);
    other.position.set(5, 6, 7);
    pivoted.parent = top;
    pivoted.setPivotPoint(new Vector3(1, 2, 3));
    pivoted.rotation.x = 1;
    mesh.parent = pivoted;
    mesh.skeleton = new Skeleton("skeleton", "skeleton", scene);
    const hip = new Bone("hip", mesh.skeleton, null, Matrix.RotationY(1));
    const knee = new Bone("knee", mesh.skeleton, hip, Matrix.Translation(1, 2, 0));
    const tracked = new TrackedNodes([knee], top);
    const expected = () => frameOf(knee.getAbsoluteMatrix().multiply(mesh.computeWorldMatrix(true)));

    expect([...tracked.current]).toEqual(expected());
    expect(tracked.read()).toBe(false);
    mesh.parent = other;
    expect(tracked.read()).toBe(true);
    expect([...tracked.current]).toEqual(expected());
  });

  test("tell a jump from a move", () => {
    const node = new TransformNode("node", nullScene().scene);
    const tracked = new TrackedNodes([node], node);
    const jumps = (change) => (change(), tracked.read(), tracked.hasJumped(0, 1 / 60, 1));
    expect(jumps(() => (node.position.x += 0.5))).toBe(false);
    expect(jumps(() => (node.position.x += 2))).toBe(true);
    expect(jumps(() => (node.rotation.y += 1.5))).toBe(false);
    expect(jumps(() => (node.rotation.y += 1.6))).toBe(true);
  });
});

describe("colliders", () => {
  const up = new Vector3(0, 1, 0);
  // The node stands at x = 10 and doubles every length. The ball's radius is 0.5.
  test.each([
    ["sphere", { radius: 1 }, [11, 0, 0], -1.5, [12.5, 0, 0]],
    ["far sphere", { radius: 1, offset: up }, [10, -3, 0], 2.5, [10, -3, 0]],
    ["capsule", { radius: 1, tail: up }, [10, 1, 1], -1.5, [10, 1, 2.5]],
    ["capsule's end", { radius: 1, tail: up }, [10, 3, 0], -1.5, [10, 4.5, 0]],
    ["tapered capsule", { radius: 1, tailRadius: 0, tail: up }, [10, 1, 1], -0.5, [10, 1, 1.5]],
    ["hollow sphere", { radius: 1, inside: true }, [13, 0, 0], -1.5, [11.5, 0, 0]],
    ["hollow capsule", { radius: 1, tail: up, inside: true }, [10, 1, 4], -2.5, [10, 1, 1.5]],
    ["plane", { normal: up, offset: up }, [3, 0, 4], -2.5, [3, 2.5, 4]],
  ])("%s", (_, shape, point, gap, pushed) => {
    const node = new TransformNode("node", nullScene().scene);
    node.position.x = 10;
    node.scaling.set(2, 2, -2);
    const set = new ColliderSet(readColliders("Test", [{ node, ...shape }], node.getScene()), () => 0);
    set.place(new TrackedNodes([node], node).current);
    const ball = Float64Array.of(...point, 0.5);
    expect(set.gap(0, ball)).toBeCloseTo(gap, 9);
    expect(set.pushOut(0, ball)).toBe(gap < 0);
    expect([...ball]).toEqual(closeTo([...pushed, 0.5]));
  });

  test("name what is wrong", () => {
    const { scene, mesh: node } = nullScene();
    const reading = (collider) => () => readColliders("Test", [collider], scene);
    expect(reading({ radius: 1 })).toThrow("Test: colliders[0].node must be a TransformNode or Bone, not undefined.");
    expect(reading({ node })).toThrow("colliders[0] is a sphere, and needs a radius");
    expect(reading({ node, radius: -1 })).toThrow("colliders[0]: radius must be a number from 0");
    expect(reading({ node, size: 1 })).toThrow('unknown option "size"');
    expect(reading({ node, normal: Vector3.Zero() })).toThrow("needs a normal that is not zero");
  });
});
