const setup = `import { hairBust } from "./test/support/page/hairBust.js"; window.hairBust = hairBust;`;

const scene = async (stage, { hair, species, tipColor, rootColor, ...view }) => {
  const material = await window.hairBust(stage, view);
  const tints = tipColor && { rootColor: B.Color3.FromArray(rootColor), tipColor: B.Color3.FromArray(tipColor) };
  if (hair !== null) new CM.HairPlugin(material, { ...CM.HairSpecies[species], ...hair, ...tints });
  return stage.capture();
};

const strip = (name, [width, height], columns, frames) => ({
  name,
  setup,
  scene,
  needsAssets: true,
  options: { width, height },
  columns,
  frames,
});
const bob = (hair, rest) => ({ style: "bob02", turn: 1.25, hair, ...rest });
const long = (hair, rest) => ({ style: "long01", turn: 2, hair, ...rest });

export default [
  strip("hair", [400, 440], 3, [
    long(null, { turn: -1.15 }),
    long({}, { turn: -1.15 }),
    bob({ eumelanin: 0.3 }, { turn: 0.8 }),
  ]),
  strip("hair-light", [300, 320], 4, [
    long({ eumelanin: 0.45 }, { turn: 0.6, light: "back" }),
    { style: "ponytail01", turn: 1.5, light: "environment" },
    { style: "short02", turn: 1, zoom: 0.95 },
    { style: "afro01", turn: 0.9, zoom: 0.9 },
  ]),
  strip(
    "hair-models",
    [320, 320],
    3,
    ["dEon", "doubleCylinder", "marschner", "scheuermann", "kajiyaKay", "toon"].map((model) =>
      bob({ model, eumelanin: 1.6 }),
    ),
  ),
  strip("hair-melanin", [240, 300], 5, [
    long({ eumelanin: 0 }),
    long({ eumelanin: 0.3 }),
    long({ eumelanin: 0.3, pheomelanin: 2 }),
    long({ eumelanin: 8 }),
    long({ eumelanin: 0.05 }, { rootColor: [0.06, 0.04, 0.12], tipColor: [1.2, 0.15, 0.5] }),
  ]),
  strip("hair-roughness", [240, 240], 5, [
    ...[0.08, 0.18, 0.4].map((longitudinalRoughness) => bob({ eumelanin: 2.5, longitudinalRoughness })),
    ...["cat", "redFox"].map((species) => bob({ eumelanin: 2.5 }, { species })),
  ]),
];
