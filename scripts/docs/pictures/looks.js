const setup = `import { sitter } from "./test/support/page/sitter.js"; window.sitter = sitter;`;

async function scene(stage, { model, look, azimuth }) {
  const { root, aim } = await window.sitter(stage, model);
  aim(azimuth);
  if (look) CM.ApplyLook(root, look);
  return stage.capture();
}

const shared = { setup, scene, needsAssets: true };
const plainToon = { toon: {}, outline: { width: 1 }, parts: [{ roles: "eyes", outline: null }] };

export default [
  {
    ...shared,
    name: "looks",
    columns: 5,
    options: { size: 256 },
    frames: Object.entries({ godette: 0.95, mage: 0.95, bob: 0.95, fox: 0.5 }).flatMap(([model, azimuth]) =>
      [null, "anime", "comic", "painterly", "hero"].map((look) => ({ model, look, azimuth })),
    ),
  },
  {
    ...shared,
    name: "face",
    columns: 6,
    options: { size: 200 },
    frames: ["godette", "short", "scan"].flatMap((model) => [
      { model, look: plainToon, azimuth: 1 },
      ...[1, 1.7, Math.PI, -1.2, 0].map((azimuth) => ({ model, look: "anime", azimuth })),
    ]),
  },
];
