const setup = `import { hairBust } from "./test/support/page/hairBust.js"; window.hairBust = hairBust;`;

const scene = async (stage, { hair, ...view }) => {
  const material = await window.hairBust(stage, view);
  if (hair !== null) new CM.HairPlugin(material, hair);
  return stage.capture();
};

const strip = (name, frames) => ({ name, setup, scene, needsAssets: true, options: { size: 220 }, columns: 5, frames });
const bob = (hair) => ({ style: "bob02", turn: 1, hair });

export default [
  strip("hair", [
    { style: "long01", turn: 2.2, hair: null },
    { style: "long01", turn: 2.2 },
    { style: "ponytail01", turn: 1.7, light: "back" },
    { style: "short02", light: "environment" },
    { style: "afro01" },
  ]),
  strip(
    "hair-models",
    ["dEon", "marschner", "scheuermann", "kajiyaKay", "toon"].map((model) => bob({ model, eumelanin: 1.3 })),
  ),
  strip("hair-melanin", [
    bob({ eumelanin: 0.05 }),
    bob({ eumelanin: 0.3 }),
    bob({ eumelanin: 0.3, pheomelanin: 2 }),
    bob({ eumelanin: 8 }),
    bob({ eumelanin: 8, longitudinalRoughness: 0.4 }),
  ]),
];
