import { coverAlike } from "./compare.js";

const setup = `import * as groom from "./test/bench/groomPage.js"; Object.assign(window, groom);`;

export default [
  {
    name: "strands beside GreasedLine",
    // The width gives each groom the same amount of hair.
    inputs: { small: { count: 10000, width: 0.003 }, large: { count: 100000, width: 0.0003 } },
    setup,
    prepare: (stage, { count }) => window.bobScene(stage, count),
    subjects: {
      GreasedLine: ({ scene }, points, { width }) => {
        const materialType = B.GreasedLineMeshMaterialType.MATERIAL_TYPE_PBR;
        // The default mode replaces the lit colour, and PBR's lighting would be compiled out.
        const colorMode = B.GreasedLineMeshColorMode.COLOR_MODE_MULTIPLY;
        const line = B.CreateGreasedLine("hair", { points }, { materialType, width, colorMode }, scene);
        Object.assign(line.material, { albedoColor: new B.Color3(0.13, 0.055, 0.022), metallic: 0, roughness: 0.5 });
      },
      CreateHairStrands: ({ scene }, strands, { count, width }) =>
        CM.CreateHairStrands("hair", { strands, count, width, taper: 0 }, scene),
      // What the same ribbons cost with no shading at all.
      "strands, unlit": ({ scene }, strands, { count, width }) => {
        const { material } = CM.CreateHairStrands(
          "hair",
          { strands, count, width, taper: 0, hair: { isEnabled: false } },
          scene,
        );
        material.unlit = true;
      },
    },
    check: (pictures) => coverAlike(pictures, 0.1),
    ratios: ({ GreasedLine: peer, CreateHairStrands: ours, "strands, unlit": unlit }) => [
      { name: "GreasedLine / strands, to build", value: peer.setUp / ours.setUp, atLeast: 2 },
      { name: "GreasedLine / strands, to draw", value: peer.frame / ours.frame, atLeast: 2 },
      { name: "GreasedLine / unlit strands, to draw", value: peer.frame / unlit.frame },
    ],
  },
  {
    name: "growing strands",
    inputs: { large: 1000 },
    options: { size: 48 },
    setup,
    prepare: (stage, guides) => window.bobScene(stage, guides),
    subjects: Object.fromEntries(
      [
        ["100,000", "{ count: 1e5 }"],
        ["100,000 on a scalp", "{ count: 1e5, scalp: Object.assign(stage.sphere(), { isVisible: false }) }"],
        // The most that fits WebGPU's default limit on a buffer.
        ["900,000", "{ count: 9e5 }"],
      ].map(([label, options]) => [
        label,
        `(stage, strands) => CM.CreateHairStrands("hair", { strands, ...${options} }, stage.scene)`,
      ]),
    ),
    check: (pictures) => coverAlike(pictures, 0.2),
    ratios: (times) => [
      { name: "seconds for 100,000 strands of 16 points", value: times["100,000"].setUp / 1000, atMost: 1 },
      { name: "the same on a scalp", value: times["100,000 on a scalp"].setUp / 1000, atMost: 1 },
      { name: "time for nine times as many", value: times["900,000"].setUp / times["100,000"].setUp, atMost: 10 },
    ],
  },
];
