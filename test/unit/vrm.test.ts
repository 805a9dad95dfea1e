import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import "@babylonjs/core/Loading/Plugins/babylonFileLoader.js";
import { ImportMeshAsync, LoadAssetContainerAsync, LoadSceneAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import "@babylonjs/core/Materials/colorCurves.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Meshes/transformNode.js";
import { SceneSerializer } from "@babylonjs/core/Misc/sceneSerializer.js";
import { unregisterGLTFExtension } from "@babylonjs/loaders/glTF/2.0/index.js";
import { describe, expect, test } from "@jest/globals";
import { ApplyLook, OnCharacterMaterialErrorObservable, ToonOutlineRenderer } from "../../plugins/index.js";
import { markOf } from "../../plugins/vrm/description.js";
import { RegisterVrmLoader, VrmAvatar } from "../../plugins/vrm/index.js";
import { addSprings, avatarFile } from "../support/vrmFiles.js";
import { asGlb, closeTo, emptyScene, loadAvatar, loadWithThree, placeOf, turn } from "../support/vrmStage.js";

const kinds = [0, 1].flatMap((version) => [false, true].map((isRightHanded) => [version, isRightHanded]));
const meshesOf = (avatar) => avatar.root.getChildMeshes();
const nodeOf = (avatar, name) => avatar.root.getChildTransformNodes().find((node) => node.name.endsWith(name));
const influencesOf = ({ morphTargetManager: manager }) =>
  Array.from({ length: manager.numTargets }, (_, index) => manager.getTarget(index).influence);
const mtoonOf = (mesh) => mesh.material.pluginManager.getPlugin("MToonPlugin");
const outlineOf = (mesh) => ToonOutlineRenderer.Get(mesh.getScene()).getOutline(mesh);
const play = (avatar, seconds) => [...Array(60 * seconds)].forEach(() => avatar.update(1 / 60));
function show(avatar, weights) {
  for (const name in weights) avatar.expressions.set(name, weights[name]);
  avatar.update(0);
}

/** An avatar of 1.0 with these expressions. A `morph` is the index of the target that one moves. */
const withExpressions = (preset, options?, edit = (...parts) => parts) =>
  avatarFile((json, vrm, index) => {
    const bindsOf = ({ morph }) => (morph === undefined ? [] : [{ node: index.body, index: morph, weight: 1 }]);
    const entries = Object.entries(preset).map(([name, own]) => [name, { ...own, morphTargetBinds: bindsOf(own) }]);
    vrm.expressions = { preset: Object.fromEntries(entries) };
    edit(json, vrm, index);
  }, options);

describe("files", () => {
  test("a missing permission is the strictest", async () => {
    const { meta } = await loadAvatar(
      avatarFile((_, vrm) => Object.assign(vrm.meta, { version: "2", allowRedistribution: true })),
    );
    expect(meta).toMatchObject({ specVersion: "1.0", name: "Squares", version: "2", allowRedistribution: true });
    expect(meta).toMatchObject({
      avatarPermission: "onlyAuthor",
      modification: "prohibited",
      creditNotation: "required",
    });
    const old = await loadAvatar(avatarFile((_, vrm) => (vrm.meta.texture = 0), { version: 0, hasTextures: true }));
    expect(old.meta).toMatchObject({ specVersion: "0.x", name: "Squares", commercialUssageName: "Disallow" });
    expect(await old.thumbnail.slice(1, 4).text()).toBe("PNG");
  });

  test("the MToon loader alone opens a file that requires VRM's extensions", async () => {
    unregisterGLTFExtension("VRMC_vrm");
    const file = avatarFile((json) => json.extensionsRequired.push("VRMC_springBone", "VRMC_node_constraint"));
    const { meshes } = await ImportMeshAsync(file, emptyScene(), asGlb).finally(RegisterVrmLoader);
    expect(mtoonOf(meshes[1])).toBeTruthy();
    expect(VrmAvatar.Get(meshes[1])).toBeNull();
  });

  const constrain = (node, source) =>
    (node.extensions = { VRMC_node_constraint: { specVersion: "1.0", constraint: { rotation: { source } } } });
  test.each([
    ["has no leftHand, which VRM requires", (_, vrm) => delete vrm.humanoid.humanBones.leftHand],
    ["humanBones.head.node is 99, but must be the index", (_, vrm) => (vrm.humanoid.humanBones.head.node = 99)],
    ['specVersion of the avatar must be one of "1.0"', (_, vrm) => (vrm.specVersion = "2.0")],
    [
      "VRMC_vrm.lookAt.offsetFromHeadBone of the avatar must be a list",
      (_, vrm) => (vrm.lookAt = { offsetFromHeadBone: 1 }),
    ],
    [
      'a cycle: "hair0" depends on "hair1" depends on "hair0"',
      ({ nodes }, _, { hair0, hair1 }) => [constrain(nodes[hair0], hair1), constrain(nodes[hair1], hair0)],
    ],
  ])("a file is refused whole: %s", async (message, edit) => {
    const scene = emptyScene();
    await expect(loadAvatar(avatarFile(edit), scene)).rejects.toThrow(message);
    expect([scene.meshes, scene.transformNodes, scene.materials]).toEqual([[], [], []]);
  });

  test("dangling parts are named and left out, and empty springs pass", async () => {
    const messages = [];
    const observer = OnCharacterMaterialErrorObservable.add(({ message }) => messages.push(message));
    const file = withExpressions({ aa: { morph: 7 }, oh: { morph: 1 } }, {}, (json, _, index) => {
      addSprings(json, index, { colliders: [{ node: 99, shape: { sphere: {} } }], spring: { colliderGroups: [0, 4] } });
      json.extensions.VRMC_springBone.springs.push(
        {},
        { joints: [] },
        { joints: [{ node: index.hips }], center: null },
      );
    });
    const avatar = await loadAvatar(file);
    observer.remove();
    expect(messages).toEqual([
      expect.stringMatching(/aa.morphTargetBinds\[0\].index is 7.*colliders\[0\].node is 99.*colliderGroups\[1\] is 4/),
    ]);
    show(avatar, { aa: 1, oh: 1 });
    expect(influencesOf(meshesOf(avatar)[0])).toEqual([0, 1, 0]);
    expect(avatar.springs.nodes.map(({ name }) => name)).toEqual(["hair0", "hair1"]);
  });

  test("skins that are alike become one skeleton, and morph targets get names", async () => {
    const file = withExpressions({ aa: { morph: 1 } }, {}, (json) => {
      const inverseBindMatrices = json.accessors.push(json.accessors[json.skins[0].inverseBindMatrices]) - 1;
      json.skins.push({ ...json.skins[0], inverseBindMatrices }, { joints: json.skins[0].joints });
      for (const skin of [1, 2]) json.scenes[0].nodes.push(json.nodes.push({ mesh: 0, skin }) - 1);
      json.meshes[0].primitives[0].extras = { targetNames: ["smile"] };
    });
    const avatar = await loadAvatar(file);
    expect(avatar.root.getScene().skeletons).toHaveLength(2);
    const names = [0, 1, 2].map((index) => meshesOf(avatar)[1].morphTargetManager.getTarget(index).name);
    expect(names).toEqual(["smile", "aa", "morphTarget2"]);
  });
});

describe.each(kinds)("version %d, right-handed: %s", (version, isRightHanded) => {
  const load = (edit?) => loadAvatar(avatarFile(edit, { version }), emptyScene(isRightHanded));
  /** From the axes of normalised poses to the file's. */
  const inFile = ([x, y, z]) => (version ? [x, y, z] : [-x, y, -z]);
  const inScene = (place) => Vector3.FromArray(inFile(place)).multiplyByFloats(isRightHanded ? 1 : -1, 1, 1);

  test("a normalised pose means the same", async () => {
    const avatar = await load();
    expect(avatar.forward.asArray()).toEqual(closeTo(inFile([0, 0, 1])));
    const pose = {
      leftUpperArm: turn(0, 0, 90),
      leftLowerArm: turn(0, -90, 0),
      hipsPosition: new Vector3(0.1, 0.5, 0),
    };
    avatar.humanoid.setPose({ ...pose, jaw: turn(1, 2, 3) });
    expect(placeOf(avatar.bone("leftHand"))).toEqual(closeTo(inFile([0.3, 1.15, 0.25])));
    for (const name in pose) expect(avatar.humanoid.getPose()[name].asArray()).toEqual(closeTo(pose[name].asArray()));
    avatar.humanoid.resetPose();
    expect(placeOf(avatar.bone("leftHand"))).toEqual(closeTo(inFile([0.7, 1.4, 0])));
    expect(avatar.bone("jaw")).toBeNull();
    expect(() => avatar.bone("LeftHand")).toThrow('"LeftHand" is no bone of VRM');
  });

  test("each eye takes its own map", async () => {
    const avatar = await load((_, vrm) => {
      vrm.lookAt = { rangeMapHorizontalInner: { outputScale: 4 }, rangeMapVerticalUp: { inputMaxValue: 10 } };
      vrm.firstPerson = { lookAtHorizontalInner: { yRange: 4 }, lookAtVerticalUp: { xRange: 10 } };
    });
    const eyes = () => ["leftEye", "rightEye"].flatMap((eye) => avatar.humanoid.getRotation(eye).asArray());
    avatar.lookAt.target = avatar.lookAt.getOrigin().add(inScene([1, 0, 1]));
    avatar.update(0);
    expect(eyes()).toEqual(closeTo([turn(0, 5, 0), turn(0, 2, 0)].flatMap((eye) => eye.asArray())));

    avatar.humanoid.setRotation("spine", turn(0, 90, 0));
    avatar.lookAt.target = new FreeCamera("camera", avatar.lookAt.getOrigin().add(inScene([1, 1, 0])));
    avatar.update(0);
    expect([avatar.lookAt.yaw, avatar.lookAt.pitch]).toEqual(closeTo([0, -45], 3));
    expect(eyes()).toEqual(closeTo([...turn(-10, 0, 0).asArray(), ...turn(-10, 0, 0).asArray()]));
    avatar.lookAt.target = null;
    avatar.update(0);
    expect(eyes()).toEqual(closeTo([0, 0, 0, 1, 0, 0, 0, 1]));
  });

  test("gravity pulls springs the way that the file means, at any scale", async () => {
    const avatar = await load((json, vrm, index) => {
      if (version) addSprings(json, index, { joint: { gravityPower: 0.5, gravityDir: [0.6, 0, 0.8] } });
      const group = { bones: [index.hair0], stiffiness: 1, gravityPower: 0.5, gravityDir: { x: 0.6, y: 0, z: -0.8 } };
      vrm.secondaryAnimation = { boneGroups: [{ ...group, center: -1 }] };
    });
    avatar.root.scaling.scaleInPlace(100);
    play(avatar, 3);
    const [top, next] = ["hair0", "hair1"].map((name) => Vector3.FromArray(placeOf(nodeOf(avatar, name))));
    expect(next.subtract(top).asArray()).toEqual(closeTo(new Vector3(0.3, -1, 0.4).normalize().scale(10).asArray(), 3));
  });

  test("bounds hold the posed vertices closely", async () => {
    const avatar = await load();
    avatar.humanoid.setPose({
      hips: turn(70, 20, 0),
      leftUpperArm: turn(0, 0, 80),
      hipsPosition: new Vector3(9, 1, 0),
    });
    avatar.update(0);
    for (const mesh of meshesOf(avatar)) {
      const { minimum, maximum } = mesh.getBoundingInfo();
      mesh.skeleton.prepare(true);
      const posed = mesh.getPositionData(true);
      for (const axis of [0, 1, 2]) {
        const values = posed.filter((_, at) => at % 3 === axis);
        for (const slack of [
          Math.min(...values) - minimum.asArray()[axis],
          maximum.asArray()[axis] - Math.max(...values),
        ]) {
          expect(slack).toBeGreaterThan(-1e-5);
          expect(slack).toBeLessThan(0.004);
        }
      }
    }
  });
});

test.each([false, true])(
  "constraints follow their formulas, and three-vrm; right-handed: %s",
  async (isRightHanded) => {
    const file = avatarFile((json, _, index) => {
      const constraints = {
        copy: ["hips", { rotation: { source: json.nodes.length + 1, weight: 0.5 } }],
        twist: ["leftLowerArm", { roll: { source: index.leftHand, rollAxis: "Y", weight: 0.7 } }],
        pointer: ["chest", { aim: { source: index.leftHand, aimAxis: "NegativeZ", weight: 0.8 } }],
      };
      for (const [name, [parent, constraint]] of Object.entries(constraints)) {
        const extensions = { VRMC_node_constraint: { specVersion: "1.0", constraint } };
        const rotation = turn(10, 20 * name.length, 30).asArray();
        json.nodes[index[parent]].children.push(
          json.nodes.push({ name, rotation, translation: [0, 0.1, 0], extensions }) - 1,
        );
      }
    });
    const avatar = await loadAvatar(file, emptyScene(isRightHanded));
    const [copy, twist, pointer, hand] = ["copy", "twist", "pointer", "leftHand"].map((name) => nodeOf(avatar, name));
    const rests = new Map([copy, twist, pointer, hand].map((node) => [node, node.rotationQuaternion.clone()]));
    const pose = { leftHand: turn(50, 20, 10), leftUpperArm: turn(0, -40, 30), chest: turn(10, 0, 0) };
    avatar.humanoid.setPose(pose);
    avatar.update(0);

    const product = (...factors) => factors.reduce((a, b) => a.multiply(b));
    const arc = (from, to) => Quaternion.FromUnitVectorsToRef(from, to, new Quaternion());
    const worldOf = (node) =>
      node === avatar.root ? turn(0, 0, 0) : worldOf(node.parent).multiply(node.rotationQuaternion);
    const expectTurn = (node, goal, weight) =>
      expect(Math.abs(Quaternion.Slerp(rests.get(node), goal, weight).dot(node.rotationQuaternion))).toBeCloseTo(1, 6);
    expectTurn(copy, product(rests.get(copy), rests.get(twist).conjugate(), twist.rotationQuaternion), 0.5);
    const roll = product(
      rests.get(twist).conjugate(),
      hand.rotationQuaternion,
      rests.get(hand).conjugate(),
      rests.get(twist),
    );
    const swing = arc(Vector3.Up(), Vector3.Up().applyRotationQuaternion(roll));
    expectTurn(twist, product(rests.get(twist), swing.conjugate(), roll), 0.7);
    const parent = worldOf(pointer.parent);
    const toHand = Vector3.FromArray(placeOf(hand))
      .subtract(Vector3.FromArray(placeOf(pointer)))
      .normalize();
    const aim = arc(new Vector3(0, 0, -1).applyRotationQuaternion(parent.multiply(rests.get(pointer))), toHand);
    expectTurn(pointer, product(parent.conjugate(), aim, parent, rests.get(pointer)), 0.8);

    const { vrm, nodes } = await loadWithThree(file);
    for (const name in pose) vrm.humanoid.getNormalizedBoneNode(name).quaternion.fromArray(pose[name].asArray());
    vrm.update(0);
    for (const node of [copy, twist, pointer]) {
      expect(
        Math.abs(node.rotationQuaternion.dot(Quaternion.FromArray(nodes[markOf(node).node].quaternion.toArray()))),
      ).toBeCloseTo(1, 6);
    }
  },
);

describe("expressions", () => {
  test.each([
    ["weights are clamped", {}, {}, [2, 0.25], [1, 0.25]],
    ["blend scales the group", { overrideBlink: "blend" }, {}, [0.25, 0.8], [0.25, 0.6]],
    ["block ends it", { overrideBlink: "block" }, {}, [0.01, 0.8], [0.01, 0]],
    ["a binary override counts by its output", { overrideBlink: "blend", isBinary: true }, {}, [0.5, 0.8], [0, 0.8]],
    ["a binary member ends at any override", { overrideBlink: "blend" }, { isBinary: true }, [0.1, 1], [0.1, 0]],
    ["a member does not override its group", {}, { overrideBlink: "block" }, [0, 0.7], [0, 0.7]],
  ])("%s", async (_, happy, blink, weights, shown) => {
    const avatar = await loadAvatar(withExpressions({ happy: { morph: 0, ...happy }, blink: { morph: 1, ...blink } }));
    show(avatar, { happy: weights[0], blink: weights[1], sad: 1 });
    for (const mesh of meshesOf(avatar)) expect(influencesOf(mesh)).toEqual(closeTo([...shown, 0]));
    expect(avatar.expressions.getShown("blink")).toBeCloseTo(shown[1]);
  });

  test("bad names and weights are refused", async () => {
    const { expressions, lookAt } = await loadAvatar(withExpressions({}));
    expect(() => expressions.set("joy", 1)).toThrow(/VrmAvatar: unknown expression "joy". Use one of: .*happy/);
    expect(() => expressions.set("aa", NaN)).toThrow('the weight of "aa" must be a number');
    expect(() => (lookAt.target = [0, 1, 0])).toThrow("lookAt.target must be a camera");
    expect(() => VrmAvatar.Get(undefined)).toThrow("Get needs a mesh");
  });

  test("colours and texture transforms blend from their bases, and return to them", async () => {
    const types = ["color", "emissionColor", "shadeColor", "matcapColor", "rimColor", "outlineColor"];
    const bindsTo = (value) => ({
      materialColorBinds: types.map((type) => ({ material: 0, type, targetValue: [value, value, value, 0] })),
      textureTransformBinds: [{ material: 0, scale: [value, 1], offset: [0, value] }],
    });
    const avatar = await loadAvatar(withExpressions({ happy: bindsTo(1), sad: bindsTo(0.5) }, { hasTextures: true }));
    const [mesh, other] = meshesOf(avatar);
    const [{ material }, mtoon] = [mesh, mtoonOf(mesh)];
    material.emissiveColor = new Color3(0.1, 0, 0);
    const reds = () =>
      [material.albedoColor, material.emissiveColor, mtoon.shadeColorFactor, mtoon.matcapFactor]
        .concat(mtoon.parametricRimColorFactor, outlineOf(mesh).color)
        .map(({ r }) => r);
    const transformOf = ({ uScale, vScale, uOffset, vOffset }) => [uScale, vScale, uOffset, vOffset];
    const bases = [0.8, 0.1, 0.2, 0, 0, 0];

    show(avatar, { happy: 0.2, sad: 0.4 });
    expect(reds()).toEqual(closeTo(bases.map((base) => base + 0.2 * (1 - base) + 0.4 * (0.5 - base))));
    expect([material.alpha, other.material.albedoColor.r]).toEqual(closeTo([0.4, 0.8]));
    for (const map of [material.albedoTexture, mtoon.shadingShiftTexture])
      expect(transformOf(map)).toEqual(closeTo([0.8, 1, 0, 0.4]));
    expect(transformOf(mtoon.matcapTexture)).toEqual([1, 1, 0, 0]);

    const look = ApplyLook(avatar.root, { toon: {} });
    show(avatar, { happy: 1, sad: 0 });
    expect(material.albedoColor.r).toBeCloseTo(1);
    look.dispose();
    show(avatar, { happy: 0 });
    const after = [
      material.albedoColor.r,
      mtoonOf(mesh).shadeColorFactor.r,
      material.alpha,
      material.albedoTexture.vOffset,
    ];
    expect(after).toEqual([0.8, 0.2, 1, 0]);
  });

  test("those of 0.x are converted", async () => {
    const file = avatarFile(
      (_, vrm) => {
        const materialValues = [
          { materialName: "Skin", propertyName: "_Color", targetValue: [0.5, 0, 0, 1] },
          { materialName: "Skin", propertyName: "_MainTex_ST", targetValue: [0.5, 0.25, 0.1, 0.5] },
        ];
        const joy = { name: "Joy", presetName: "joy", binds: [{ mesh: 0, index: 2, weight: 50 }], materialValues };
        vrm.blendShapeMaster = {
          blendShapeGroups: [joy, { presetName: "Blink_L" }, { name: "Pout", presetName: "unknown" }],
        };
      },
      { version: 0, hasTextures: true },
    );
    const avatar = await loadAvatar(file);
    expect(avatar.expressions.names).toEqual(["happy", "blinkLeft", "Pout"]);
    show(avatar, { happy: 1 });
    const [mesh] = meshesOf(avatar);
    expect(influencesOf(mesh)).toEqual([0, 0, 0.5]);
    expect(mesh.material.albedoColor.r).toBeCloseTo(0.214, 3);
    expect(mesh.material.albedoTexture).toMatchObject({
      uScale: 0.5,
      vScale: 0.25,
      uOffset: expect.closeTo(0.1),
      vOffset: 0.25,
    });
  });

  test("an avatar blinks by itself, alike at any frame rate, unless a mood blocks it", async () => {
    const file = withExpressions({ blink: { morph: 0 }, happy: { overrideBlink: "block" } });
    async function lids(rate, happy = 0) {
      const avatar = await loadAvatar(file);
      avatar.expressions.autoBlink = true;
      avatar.expressions.set("happy", happy);
      const all = [...Array(30 * rate)].map(() => (avatar.update(1 / rate), influencesOf(meshesOf(avatar)[0])[0]));
      return all.filter((_, frame) => (frame + 1) % (rate / 30) === 0);
    }
    const slow = await lids(30);
    const blinks = slow.filter((lid, frame) => lid === 1 && slow[frame - 1] < 1).length;
    expect(blinks).toBeGreaterThanOrEqual(5);
    expect(slow.filter(Boolean).length).toBeLessThanOrEqual(7 * blinks + 7);
    expect(await lids(150)).toEqual(closeTo(slow));
    expect(Math.max(...(await lids(30, 1)))).toBe(0);
  });

  test("the shader of a face with 120 morph targets grows only with those in use", async () => {
    const scene = emptyScene();
    const morphTextures = { canUseGLVertexID: true, textureFloat: true, texture2DArrayMaxLayerCount: 256 };
    Object.assign(scene.getEngine().getCaps(), morphTextures, { maxVertexUniformVectors: 256 });
    scene.getEngine().createRawTexture2DArray = () => scene.getEngine().createRawTexture(null, 1, 1);
    const { morphTargetManager: manager } = meshesOf(await loadAvatar(withExpressions({}, { morphs: 120 }), scene))[0];
    const limits = [16, 17, 120].map((count) => {
      for (let index = 0; index < count; index++) manager.getTarget(index).influence = 0.5;
      return manager.numMaxInfluencers;
    });
    expect(limits).toEqual([16, 32, 64]);
  });
});

test("the wearer's camera omits the head, and other cameras keep it", async () => {
  const avatar = await loadAvatar(avatarFile());
  const scene = avatar.root.getScene();
  const [wearer, other] = ["wearer", "other"].map((name) => new FreeCamera(name, Vector3.Zero(), scene));
  const squaresFor = ({ layerMask }, { root } = avatar) =>
    root.getChildMeshes().reduce((sum, mesh) => sum + (mesh.layerMask & layerMask ? mesh.getTotalIndices() / 6 : 0), 0);
  avatar.firstPerson.camera = wearer;
  // The head, two eyes and three hairs.
  expect([squaresFor(wearer), squaresFor(other)]).toEqual([18, 24]);
  expect(meshesOf(avatar).every(outlineOf)).toBe(true);
  expect(squaresFor(wearer, VrmAvatar.Get(avatar.root.clone("twin")))).toBe(24);
  avatar.firstPerson.camera = null;
  expect([squaresFor(wearer), meshesOf(avatar).length, wearer.layerMask]).toEqual([24, 2, other.layerMask]);

  for (const [type, seen] of Object.entries({ both: [24, 24], thirdPersonOnly: [0, 24], firstPersonOnly: [24, 0] })) {
    const annotate = (_, vrm, index) => (vrm.firstPerson = { meshAnnotations: [{ node: index.body, type }] });
    const annotated = await loadAvatar(avatarFile(annotate), scene);
    annotated.firstPerson.camera = wearer;
    expect([wearer, other].map((camera) => squaresFor(camera, annotated))).toEqual(seen);
    annotated.root.dispose();
  }
});

describe("copies", () => {
  const happy = {
    morph: 0,
    materialColorBinds: ["color", "outlineColor"].map((type) => ({ material: 0, type, targetValue: [1, 1, 1, 1] })),
    textureTransformBinds: [{ material: 0, offset: [1, 0] }],
  };
  const springs = (json, _, index) => addSprings(json, index, { joint: { gravityPower: 1, gravityDir: [1, 0, 0] } });
  const file = withExpressions({ happy }, { hasTextures: true }, springs);
  function stateOf(avatar) {
    const [mesh] = meshesOf(avatar);
    const maps = [mesh.material.albedoTexture, mtoonOf(mesh).shadingShiftTexture];
    const colors = [(mesh.material.albedoColor.r - 0.8) / 0.2, outlineOf(mesh).color.r];
    return [influencesOf(mesh)[0], ...colors, ...maps.map(({ uOffset }) => uOffset)];
  }
  const allAt = (weight) => closeTo(Array(5).fill(weight));

  test.each([false, true])("from a container are independent; cloned materials: %s", async (clonesMaterials) => {
    const container = await LoadAssetContainerAsync(file, emptyScene(), asGlb);
    const avatars = [0, 1, 2].map(() =>
      VrmAvatar.Get(container.instantiateModelsToScene(() => "same", clonesMaterials).rootNodes[0]),
    );
    avatars.forEach((avatar, index) => show(avatar, { happy: index / 2 }));
    expect(avatars.map(stateOf)).toEqual([0, 0.5, 1].map(allAt));
    avatars[0].root.dispose();
    expect([avatars[0].isDisposed, avatars[0].springs.isDisposed, avatars[1].isDisposed]).toEqual([true, true, false]);
    expect(stateOf(VrmAvatar.Get(container.meshes[0]))).toEqual(allAt(0));
  });

  test.each([
    ["clone", (root) => root.clone("twin")],
    [
      "saved scene",
      async (root) => {
        const saved = JSON.stringify(SceneSerializer.Serialize(root.getScene()));
        return (await LoadSceneAsync(`data:${saved}`, root.getEngine())).getMeshByName("__root__");
      },
    ],
  ])("a %s of a moved avatar keeps the pose, and knows the rest", async (_, copyOf) => {
    const avatar = await loadAvatar(file);
    avatar.humanoid.setRotation("spine", turn(30, 0, 0));
    avatar.lookAt.yaw = 45;
    show(avatar, { happy: 1 });
    play(avatar, 3);
    const copy = VrmAvatar.Get(await copyOf(avatar.root));
    play(copy, 3);
    expect(placeOf(nodeOf(copy, "hair2"))).toEqual(closeTo(placeOf(nodeOf(avatar, "hair2"))));
    expect(copy.humanoid.getRotation("spine").asArray()).toEqual(closeTo(turn(30, 0, 0).asArray()));
    expect(copy.humanoid.getRotation("leftEye").asArray()).toEqual(closeTo([0, 0, 0, 1]));
    expect([stateOf(avatar), stateOf(copy)]).toEqual([allAt(1), allAt(0)]);
    expect(meshesOf(copy)[0].skeleton.bones[0].getTransformNode()).toBe(copy.bone("hips"));
  });

  test("a copy lives without being asked for", async () => {
    const scene = emptyScene();
    const container = await LoadAssetContainerAsync(file, scene, asGlb);
    const [root] = container.instantiateModelsToScene().rootNodes;
    await Promise.resolve();
    const before = placeOf(nodeOf({ root }, "hair2"));
    scene.customRenderFunction = () => scene.onBeforeRenderObservable.notifyObservers(scene);
    scene.useConstantAnimationDeltaTime = true;
    for (let frame = 0; frame < 10; frame++) scene.render();
    expect(placeOf(nodeOf({ root }, "hair2"))[0] - before[0]).toBeGreaterThan(0.05);
  });
});
