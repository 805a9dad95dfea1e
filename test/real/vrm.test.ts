import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { afterAll, describe, expect, jest, test } from "@jest/globals";
import { createVRMAnimationClip } from "@pixiv/three-vrm-animation";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AnimationMixer, Object3D, Vector3 as ThreeVector } from "three";
import { OnCharacterMaterialErrorObservable } from "../../plugins/index.js";
import { markOf } from "../../plugins/vrm/description.js";
import { LoadVrmAnimationAsync } from "../../plugins/vrm/index.js";
import { emptyScene, loadAvatar, loadWithThree, placeOf, withoutImages } from "../support/vrmStage.js";

const read = (path) => new Uint8Array(readFileSync(join(process.env.REAL_ASSETS, path)));
const filesIn = (folder) =>
  readdirSync(join(process.env.REAL_ASSETS, folder)).flatMap((name) =>
    /\.vrma?$/.test(name) ? `${folder}/${name}` : [],
  );

const worst = { "joints, mm": 0, "morph weights": 0, "settled springs, degrees": 0 };
const note = (name, values) => ((worst[name] = Math.max(worst[name], ...values)), Math.max(0, ...values));
afterAll(() => process.stdout.write(`Farthest from three-vrm: ${JSON.stringify(worst)}\n`));

// three-vrm remarks on what it ignores, such as the gaze curves of 0.x.
jest.spyOn(console, "warn").mockImplementation(() => {});
const errors = [];
OnCharacterMaterialErrorObservable.add(({ message }) => errors.push(message));

async function loadBoth(path, isRightHanded) {
  const bytes = withoutImages(read(path));
  const avatar = await loadAvatar(bytes, emptyScene(isRightHanded));
  const { vrm, nodes } = await loadWithThree(bytes);
  const theirPlaceOf = (node) => nodes[markOf(node).node].getWorldPosition(new ThreeVector()).toArray();
  const morphs = avatar.root.getChildMeshes().flatMap((mesh) => {
    let influences;
    nodes[markOf(mesh).primitiveOf].traverse((object) => (influences ??= object.morphTargetInfluences));
    const count = mesh.morphTargetManager?.numTargets ?? 0;
    return Array.from(
      { length: count },
      (_, at) => () => mesh.morphTargetManager.getTarget(at).influence - influences[at],
    );
  });
  const bones = avatar.humanoid.names.map((name) => avatar.bone(name));
  function expectAlike(seconds) {
    avatar.update(seconds);
    vrm.update(seconds);
    const gapOf = (node) => Vector3.Distance(Vector3.FromArray(placeOf(node)), Vector3.FromArray(theirPlaceOf(node)));
    expect(note("joints, mm", bones.map((node) => 1000 * gapOf(node)))).toBeLessThan(1); // prettier-ignore
    expect(note("morph weights", morphs.map((difference) => Math.abs(difference())))).toBeLessThan(0.001); // prettier-ignore
  }
  return { avatar, vrm, nodes, expectAlike };
}

/**
 * A chain that rests upright within a plane can buckle in several ways, and rounding decides which. For those files
 * three-vrm starts from our shape, and has to keep it.
 */
function startAsOurs(vrm, nodes, avatar) {
  for (const node of avatar.springs.nodes) {
    const theirs = nodes[markOf(node).node];
    theirs.quaternion.fromArray(node.rotationQuaternion.asArray());
    theirs.updateMatrix();
  }
  vrm.scene.updateMatrixWorld(true);
  for (const joint of vrm.springBoneManager.joints)
    joint._prevTail.copy(joint.child.getWorldPosition(joint._currentTail));
}

const clips = await Promise.all(
  filesIn("vrma").map(async (path) => ({
    ours: await LoadVrmAnimationAsync(read(path), emptyScene()),
    theirs: (await loadWithThree(read(path))).clip,
  })),
);

describe.each(["vrm0", "vrm1", "mtoon"].flatMap(filesIn))("%s, beside three-vrm", (path) => {
  test.each([false, true])("plays every clip, and its springs settle; right-handed: %s", async (isRightHanded) => {
    const { avatar, vrm, nodes, expectAlike } = await loadBoth(path, isRightHanded);
    expect(errors.splice(0)).toEqual([]);
    for (const { ours, theirs } of clips) {
      expect(ours.duration).toBeCloseTo(theirs.duration, 4);
      avatar.humanoid.resetPose();
      vrm.humanoid.resetNormalizedPose();
      const group = avatar.retarget(ours).start(true).pause();
      const mixer = new AnimationMixer(vrm.scene);
      mixer.clipAction(createVRMAnimationClip(theirs, vrm)).play();
      for (const share of [0.13, 0.41, 0.67, 0.88]) {
        group.goToFrame(60 * share * ours.duration);
        mixer.setTime(share * ours.duration);
        expectAlike(1 / 60);
      }
      group.dispose();
      if (!avatar.springs) continue;

      // Chains can settle on either side of a collider, so both start from rest in this pose.
      avatar.reset();
      vrm.scene.updateMatrixWorld(true);
      vrm.springBoneManager.reset();
      for (let step = 0; step < 300; step++) {
        // A nudge, so that no chain stays balanced where it cannot stay in a living avatar.
        avatar.root.position.set(1e-4 * +(step === 30), 0, 0);
        avatar.update(1 / 60);
      }
      if (path.includes("plane")) startAsOurs(vrm, nodes, avatar);
      for (let step = 0; step < 300; step++) {
        vrm.update(1 / 60);
        vrm.scene.updateMatrixWorld();
      }
      const angles = avatar.springs.nodes.map((node) => {
        const theirs = nodes[markOf(node).node].quaternion;
        return (180 / Math.PI) * theirs.angleTo(theirs.clone().fromArray(node.rotationQuaternion.asArray()));
      });
      expect(note("settled springs, degrees", angles)).toBeLessThan(1);
    }
  });

  test("shows its expressions and gaze", async () => {
    const { avatar, vrm, expectAlike } = await loadBoth(path, false);
    const theirNames = Object.keys(vrm.expressionManager?.expressionMap ?? {});
    expect([...avatar.expressions.names].sort()).toEqual(theirNames.sort());
    const target = new Object3D();
    if (vrm.lookAt) vrm.lookAt.target = target;
    for (let round = 1; round < 20; round++) {
      theirNames.forEach((name, index) => {
        const weight = Math.max(Math.sin(round * (index + 1.3)), 0);
        avatar.expressions.set(name, weight);
        vrm.expressionManager.setValue(name, weight);
      });
      target.position.set(Math.sin(round), 1.3 + Math.cos(2 * round), avatar.forward.z);
      avatar.lookAt.target = new Vector3(-target.position.x, target.position.y, target.position.z);
      expectAlike(0);
      for (const name of theirNames) {
        expect([name, avatar.expressions.get(name)]).toEqual([
          name,
          expect.closeTo(vrm.expressionManager.getValue(name), 3),
        ]);
      }
    }
  });
});
