const setup = `import { skinSitter } from "./test/support/page/skinSitters.js"; window.skinSitter = skinSitter;`;

export default [
  {
    name: "skin",
    needsAssets: true,
    setup,
    options: { size: 320 },
    frames: [{ isPlain: true }, {}, { light: "side" }, { light: "back" }],
    scene: async (stage, { isPlain, light }) => {
      const { root, pose } = await window.skinSitter(stage, "scan");
      pose({ light, zoom: light === "side" ? 1.7 : 1.15 });
      if (!isPlain) CM.ApplyLook(root, "realistic");
      return stage.capture();
    },
  },
];
