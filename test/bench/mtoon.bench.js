import { coverAlike } from "./compare.js";

const peer = "three-vrm (WebGL2)";

const benchmark = (name, inputs, atLeast) => ({
  name,
  inputs,
  options: { size: 512, rightHanded: true },
  needsAssets: true,
  setup: `import * as crowds from "./test/bench/mtoonCrowd.js"; Object.assign(window, crowds);`,
  subjects: {
    [peer]: (stage, _, input) => window.threeCrowd(stage, input),
    RegisterMToonLoader: (stage, _, input) => window.babylonCrowd(stage, input),
    // What drawing the same triangles costs with no shading at all.
    "unlit, with flat outlines": async (stage, _, input) => {
      await window.babylonCrowd(stage, input);
      for (const mesh of stage.scene.meshes) {
        const plugin = mesh.material?.pluginManager.getPlugin("MToonPlugin");
        if (!plugin) continue;
        plugin.isEnabled = false;
        mesh.material.unlit = true;
        CM.ToonOutlineRenderer.Get(stage.scene).getOutline(mesh).lightingMix = null;
      }
    },
  },
  check: coverAlike,
  ratios: ({ [peer]: theirs, RegisterMToonLoader: ours }) => [
    { name: "frame rate, ours / three-vrm", value: theirs.frame / ours.frame, atLeast },
    {
      name: "load to first frame, ours / three-vrm",
      value: (ours.setUp + ours.firstFrame) / (theirs.setUp + theirs.firstFrame),
    },
  ],
});

export default [
  benchmark("one avatar close up", { small: { columns: 1, rows: 1, height: 1, distance: 1 } }, 1),
  benchmark("20 avatars", { large: { columns: 5, rows: 4, height: 0.7, distance: 7.5 } }, 2),
];
