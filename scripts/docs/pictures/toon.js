const setup = `import * as helpers from "./test/support/page/portrait.js"; Object.assign(window, helpers);`;

const scene = (stage, { toon = {}, rim, outline = {} }) => {
  const { root, materials } = window.portrait(stage);
  for (const material of materials) {
    new CM.ToonPlugin(material, window.withColors(toon));
    if (rim) new CM.RimPlugin(material, window.withColors(rim));
  }
  new CM.ToonOutlineRenderer(stage.scene).addMesh(root, { width: 1.3, ...window.withColors(outline) });
  return stage.capture();
};

const strip = (name, frames) => ({
  name,
  setup,
  scene,
  options: { size: 280 },
  frames: frames.map((frame) => ({ [name]: frame })),
});

export default [
  strip("toon", [
    {},
    { bands: 4, highlightColor: [0.3, 0.3, 0.3] },
    { threshold: 0.45, secondShadeColor: [0.25, 0.2, 0.42] },
    { pbrBlend: 1 },
  ]),
  strip("rim", [
    {},
    { side: "lit", softness: 0, power: 3 },
    { side: "up", power: 2, color: [1, 0.8, 0.5] },
    { side: "backlight", softness: 0, power: 2, color: [0.4, 0.8, 1], blendMode: "mix" },
  ]),
  strip("outline", [
    { width: 2 },
    { width: 2, albedoMix: 1 },
    { width: 3, depthOffset: 0.04 },
    { width: 5, silhouetteOnly: true, color: [1, 1, 1] },
  ]),
];
