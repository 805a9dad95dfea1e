import { coverAlike, median } from "./compare.js";
import { inputs, options, prepare } from "./spheres.js";

const peer = "PBR with anisotropy";
const models = ["dEon", "doubleCylinder", "marschner", "scheuermann", "kajiyaKay", "toon"];
const targets = { dEon: 1 };
const repeats = ["second", "third", "fourth"];

/** Subjects are sent to the page as text. */
const hair = (hairOptions) => `(_, { material }) => new CM.HairPlugin(material, ${JSON.stringify(hairOptions)})`;
const anisotropic = (_, { material }) => (material.anisotropy.isEnabled = true);
const ratio = (times, name, atMost) => ({
  name: `${name} / ${peer}`,
  value: times[name].frame / times[peer].frame,
  atMost,
});

export default [
  {
    name: "hair models",
    inputs,
    options,
    prepare,
    subjects: {
      "unlit PBR": (_, { material }) => (material.unlit = true),
      [peer]: anisotropic,
      ...Object.fromEntries(models.map((model) => [model, hair({ model })])),
    },
    check: coverAlike,
    ratios: (times) => [ratio(times, "unlit PBR"), ...models.map((model) => ratio(times, model, targets[model]))],
  },
  {
    name: "hair table",
    // The table's size is fixed. A tiny picture keeps drawing out of the difference.
    inputs: { small: { across: 1, segments: 4, size: 32 } },
    options,
    prepare,
    // Each subject has a scene, and so a table, of its own. The first two compile the shaders.
    subjects: Object.fromEntries(
      ["compiling", ...repeats].flatMap((turn) =>
        ["dEon", "scheuermann"].map((model) => [`${model}, ${turn}`, hair({ model })]),
      ),
    ),
    check: coverAlike,
    ratios: (times) => {
      const added = (turn) => times[`dEon, ${turn}`].firstFrame - times[`scheuermann, ${turn}`].firstFrame;
      return [{ name: "ms that the table adds to a first frame", value: median(repeats.map(added)), atMost: 50 }];
    },
  },
  {
    name: "hair cards",
    needsAssets: true,
    inputs: { small: { size: 256 }, large: { size: 810 } },
    options,
    prepare: async (stage) => {
      const { meshes, materials } = await stage.load("hair-cards/bob02.glb");
      const material = materials.find(({ name }) => name === "hair");
      for (const mesh of meshes) mesh.isVisible = mesh.material === material;
      stage.frame(meshes[0], { turn: 2.5, zoom: 1.6, height: 0.7 });
      stage.sun([1, 1, 1]);
      await stage.loadEnvironment("venice");
      return { material };
    },
    subjects: {
      [peer]: anisotropic,
      "dEon, one pass": hair({ transparency: "material" }),
      "scheuermann, one pass": hair({ model: "scheuermann", transparency: "material" }),
      "dEon, passes": hair({}),
    },
    check: coverAlike,
    ratios: (times) => [
      ratio(times, "dEon, one pass", targets.dEon),
      ratio(times, "scheuermann, one pass"),
      ratio(times, "dEon, passes"),
    ],
  },
];
