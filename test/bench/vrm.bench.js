import { addSprings, avatarFile } from "../support/vrmFiles.js";
import { coverage } from "./compare.js";

const [peer, ours, withBounds] = ["three-vrm, vrm.update", "VrmAvatar.update", "the same, with posed bounds"];

/** 50 rows of four joints, which all meet twelve colliders, as a VRoid avatar's hair does. */
function longHaired(json, vrm, index) {
  const colliders = ["head", "neck", "chest", "spine", "leftUpperArm", "rightUpperArm"].flatMap((bone) => [
    { node: index[bone], shape: { sphere: { radius: 0.08 } } },
    { node: index[bone], shape: { capsule: { radius: 0.05, tail: [0, 0.1, 0] } } },
  ]);
  addSprings(json, index, { colliders, joint: { hitRadius: 0.02 } });
  vrm.lookAt = { type: "bone" };
  vrm.expressions = { preset: { aa: { morphTargetBinds: [{ node: index.body, index: 0, weight: 1 }] } } };
}
const generated = `data:model/gltf-binary;base64,${Buffer.from(avatarFile(longHaired, { hairs: 250 })).toString("base64")}`;

/** A frame here is `updates` updates of an avatar, so that the browser's coarse clock can time it. */
const benchmark = (name, url, updates) => ({
  name: `${updates.toLocaleString("en")} updates of avatars with ${name}`,
  inputs: {
    "1 avatar": { url, count: 1, periods: updates / 30 },
    "50 avatars": { url, count: 50, periods: updates / 1500 },
  },
  options: { size: 128, rightHanded: true, warmUpFrames: 5 },
  needsAssets: url !== generated,
  setup: `import * as avatars from "./test/bench/vrmPage.js"; Object.assign(window, avatars);`,
  subjects: {
    [peer]: (_stage, _, input) => window.threeAvatars(input),
    [ours]: (stage, _, input) => window.babylonAvatars(stage, input, false),
    [withBounds]: (stage, _, input) => window.babylonAvatars(stage, input, true),
  },
  check: (pictures) => pictures[ours].differences(pictures[peer], 128) < 0.1 * coverage(pictures[peer]),
  ratios: (times) => [
    { name: "time, ours / three-vrm", value: times[ours].script / times[peer].script, atMost: 0.5 },
    { name: "with posed bounds", value: times[withBounds].script / times[peer].script },
  ],
});

export default [
  benchmark("no springs", "/assets/vrm0/DinoKid.vrm", 6000),
  benchmark("few spring joints", "/assets/vrm0/Godette.vrm", 3000),
  benchmark("200 spring joints", generated, 1500),
];
