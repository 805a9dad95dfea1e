import { Animation } from "@babylonjs/core/Animations/animation.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { describe, expect, test } from "@jest/globals";
import { LoadVrmAnimationAsync } from "../../plugins/vrm/index.js";
import { avatarFile, body, clipFile } from "../support/vrmFiles.js";
import { closeTo, emptyScene, loadAvatar, placeOf, turn } from "../support/vrmStage.js";

const none = [0, 0, 0, 1];
const turning = (name, ...angles) => [name, "rotation", [none, turn(...angles).asArray()]];
const holding = (name, ...angles) => [name, "rotation", [0, 1].map(() => turn(...angles).asArray())];
const showFrame = (group, frame) => group.start().pause().goToFrame(frame);

describe("a .vrma", () => {
  test.each([0, 1])("moves the bones, hips, face and gaze of version %d", async (version) => {
    const avatar = await loadAvatar(avatarFile(undefined, { version }));
    const scene = avatar.root.getScene();
    const counts = () => [scene.meshes, scene.transformNodes, scene.animationGroups].map(({ length }) => length);
    const before = counts();
    const file = clipFile([
      turning("leftUpperArm", 0, 0, 120),
      ["hips", "translation", [[0, 0.5, 0], [0.2, 0.3, 0]]], // prettier-ignore
      ["leftHand", "translation", [[9, 9, 9], [9, 9, 9]]], // prettier-ignore
      ["happy", "translation", [[0, 0, 0], [0.8, 0, 0]]], // prettier-ignore
      holding("leftEye", 40, 0, 0),
      holding("gaze", 18, 45, 10),
    ]);
    const clip = await LoadVrmAnimationAsync(file, scene);
    expect([clip.duration, counts()]).toEqual([1, before]);

    showFrame(avatar.retarget(clip), 45);
    avatar.update(0);
    expect(placeOf(avatar.bone("leftHand"))).toEqual(closeTo([version ? 0.5 : -0.5, 1.6, 0]));
    expect(avatar.expressions.get("happy")).toBeCloseTo(0.6);
    expect(avatar.humanoid.getRotation("leftEye").asArray()).toEqual(closeTo(turn(2, 5, 0).asArray()));
    avatar.root.dispose();
    expect(scene.animationGroups).toEqual([]);
  });

  test("blends with another by weight", async () => {
    const avatar = await loadAvatar(avatarFile());
    const scene = avatar.root.getScene();
    for (const [angle, weight] of [
      [20, 0.75],
      [60, 0.25],
    ]) {
      // prettier-ignore
      const face = ["happy", "translation", [0, 1].map(() => [angle / 100, 0, 0])];
      const clip = await LoadVrmAnimationAsync(
        clipFile([holding("head", angle, 0, 0), holding("gaze", 0, angle, 0), face]),
        scene,
      );
      Object.assign(avatar.retarget(clip).start(true), { weight });
    }
    scene.useConstantAnimationDeltaTime = true;
    scene.animate();
    expect(avatar.humanoid.getRotation("head").asArray()).toEqual(closeTo(turn(30, 0, 0).asArray()));
    expect([avatar.lookAt.yaw, avatar.expressions.get("happy")]).toEqual(closeTo([30, 0.3], 3));
  });

  test("can hand the turn of a missing bone to those below it", async () => {
    const avatar = await loadAvatar(avatarFile());
    const clip = await LoadVrmAnimationAsync(
      clipFile([turning("upperChest", 0, 60, 0), holding("neck", 20, 0, 0)]),
      avatar.root.getScene(),
    );
    const rotations = (options?) => {
      showFrame(avatar.retarget(clip, options), 60);
      return ["neck", "leftUpperArm"].flatMap((name) => avatar.humanoid.getRotation(name).asArray());
    };
    expect(rotations()).toEqual(closeTo([...turn(20, 0, 0).asArray(), ...none]));
    expect(rotations({ mergesMissingBones: true })).toEqual(
      closeTo([...turn(20, 60, 0).asArray(), ...turn(0, 60, 0).asArray()]),
    );
  });

  test.each([
    ["holds no VRM animation", avatarFile()],
    ["cannot read", new TextEncoder().encode("<!DOCTYPE html><title>Not found</title>")],
    [
      "humanBones.head.node",
      clipFile([holding("head", 0, 0, 0)], (_, { humanoid }) => (humanoid.humanBones.head.node = 99)),
    ],
    ["needs an address", undefined],
  ])("is refused: %s", async (message, source) => {
    const scene = emptyScene();
    await expect(LoadVrmAnimationAsync(source, scene)).rejects.toThrow(
      new RegExp(`^LoadVrmAnimationAsync: .*${message}`),
    );
    expect([scene.meshes, scene.transformNodes, scene.animationGroups]).toEqual([[], [], []]);
  });
});

describe("a Mixamo rig", () => {
  const names = {
    chest: "Spine1",
    UpperArm: "Arm",
    LowerArm: "ForeArm",
    UpperLeg: "UpLeg",
    LowerLeg: "Leg",
    Toes: "ToeBase",
  };
  const mixamoName = (role) =>
    role
      .replace(new RegExp(Object.keys(names).join("|")), (part) => names[part])
      .replace(/^./, (first) => first.toUpperCase());

  /** The local matrices of `body` in centimetres, with twisted bones, after these normalised turns. */
  function localsOf(turns, space, lift = 0) {
    const [plain, worlds] = [{}, {}];
    return body.map(([role, parent, place], index) => {
      const offset = Vector3.FromArray(place).subtract(
        Vector3.FromArray(body.find(([name]) => name === parent)?.[2] ?? [0, -lift, 0]),
      );
      plain[role] = Matrix.Compose(Vector3.One(), turns[role] ?? turn(0, 0, 0), offset.scale(100)).multiply(
        plain[parent] ?? Matrix.Identity(),
      );
      const twist = Matrix.RotationYawPitchRoll(index, 2, 3 * index).multiply(
        Matrix.Scaling(1, 1, Math.sign(space.determinant())),
      );
      worlds[role] = twist.multiply(plain[role]).multiply(space);
      return worlds[role].multiply(Matrix.Invert(worlds[parent] ?? Matrix.Identity()));
    });
  }

  const pose = {
    leftUpperArm: turn(10, -30, 70),
    leftLowerArm: turn(0, -50, 0),
    spine: turn(20, 10, 0),
    rightUpperLeg: turn(-40, 0, 5),
  };
  const aPose = { leftUpperArm: turn(0, 0, -45), rightUpperArm: turn(0, 0, 45) };
  test.each([
    ["nodes under a turned armature", "mixamorig:", Matrix.RotationX(-Math.PI / 2), {}, false],
    ["nodes that rest in an A", "Clone of mixamorig", Matrix.RotationY(Math.PI), aPose, false],
    ["mirrored bones with matrix tracks", "", Matrix.Scaling(1, 1, -1), aPose, true],
  ])("of %s poses an avatar as itself", async (_, prefix, space, rest, isOfBones) => {
    const avatar = await loadAvatar(avatarFile(undefined, { version: 0 }));
    const scene = avatar.root.getScene();
    const [group, skeleton, rig] = [new AnimationGroup("dance", scene), new Skeleton("rig", "rig", scene), {}];
    const [rests, posed] = [localsOf(rest, space), localsOf(pose, space, -0.25)];
    body.forEach(([role, parent], index) => {
      const name = prefix + mixamoName(role);
      const node = (rig[role] = isOfBones
        ? new Bone(name, skeleton, rig[parent], rests[index])
        : new TransformNode(name, scene));
      const add = (property, type, value) => {
        const track = new Animation(name, property, 30, type);
        track.setKeys([0, 30].map((frame) => ({ frame, value })));
        group.addTargetedAnimation(track, node);
      };
      if (isOfBones) return add("_matrix", Animation.ANIMATIONTYPE_MATRIX, posed[index]);
      const rotation = new Quaternion();
      node.parent = rig[parent];
      rests[index].decompose(undefined, (node.rotationQuaternion = new Quaternion()), node.position);
      posed[index].decompose(undefined, rotation);
      add("rotationQuaternion", Animation.ANIMATIONTYPE_QUATERNION, rotation);
      add("position", Animation.ANIMATIONTYPE_VECTOR3, posed[index].getTranslation());
    });
    // As Babylon's loader does.
    showFrame(group, 10);

    const places = () => avatar.humanoid.names.flatMap((name) => placeOf(avatar.bone(name)));
    avatar.humanoid.setPose({ ...pose, hipsPosition: new Vector3(0, 0.75, 0) });
    const expected = places();
    avatar.humanoid.resetPose();
    const retargeted = avatar.retarget(group);
    showFrame(retargeted, 15);
    expect(places()).toEqual(closeTo(expected));
    expect(retargeted.getLength()).toBe(1);
  });

  test.each([
    ["the scene's", Matrix.RotationX(Math.PI / 2).multiply(Matrix.Scaling(0.01, 0.01, 0.01))],
    ["the armature's", Matrix.Identity()],
  ])("whose nodes were saved in a pose takes its T from a skin in %s space", async (_, bindSpace) => {
    const avatar = await loadAvatar(avatarFile());
    const scene = avatar.root.getScene();
    const [group, skeleton] = [new AnimationGroup("dance", scene), new Skeleton("rig", "rig", scene)];
    const armature = new TransformNode("Armature", scene);
    armature.rotation.x = Math.PI / 2;
    armature.scaling.setAll(0.01);
    const space = Matrix.RotationX(-Math.PI / 2);
    const [binds, posed] = [localsOf({}, space), localsOf({ ...pose, hips: turn(5, 20, 0) }, space)];
    const bones = {};
    body.forEach(([role, parent], index) => {
      const node = new TransformNode(`mixamorig:${mixamoName(role)}`, scene);
      node.parent = bones[parent]?.getTransformNode() ?? armature;
      posed[index].decompose(undefined, (node.rotationQuaternion = new Quaternion()), node.position);
      const bind = parent ? binds[index] : binds[index].multiply(bindSpace);
      bones[role] = new Bone(node.name, skeleton, bones[parent], posed[index], null, bind);
      bones[role].linkTransformNode(node);
      const track = new Animation(role, "rotationQuaternion", 30, Animation.ANIMATIONTYPE_QUATERNION);
      track.setKeys([0, 30].map((frame) => ({ frame, value: node.rotationQuaternion })));
      group.addTargetedAnimation(track, node);
    });
    showFrame(avatar.retarget(group), 15);
    for (const [role, expected] of Object.entries({ ...pose, hips: turn(5, 20, 0) })) {
      expect([role, Math.abs(avatar.humanoid.getRotation(role).dot(expected))]).toEqual([role, expect.closeTo(1, 5)]);
    }
  });

  test("is the only kind of group that fits", async () => {
    const avatar = await loadAvatar(avatarFile());
    expect(() => avatar.retarget(new AnimationGroup("wag"))).toThrow(
      'the rig that "wag" animates has no mixamorig:Hips',
    );
    expect(() => avatar.retarget(Promise.resolve())).toThrow("retarget needs an awaited clip");
  });
});
