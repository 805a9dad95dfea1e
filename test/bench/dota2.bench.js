import { coverAlike } from "./compare.js";
import { inputs, options } from "./spheres.js";

const setup = `import { CreateDemoHero } from "./playground/models/hero/index.ts"; window.CreateDemoHero = CreateDemoHero;
  import * as dota2 from "./test/bench/dota2Page.js"; Object.assign(window, dota2);`;

export default [
  {
    name: "hero material",
    inputs: { small: inputs.small, large: { ...inputs.large, size: 768 } },
    options,
    setup,
    prepare: (stage, input) => window.heroSpheres(stage, input),
    subjects: {
      "textured PBR": (_, { plugin }) => window.toTexturedPbr(plugin),
      "masks and diffuse warp": (_, { plugin }) =>
        plugin.parameters.assign({ detailTexture: null, cubeMapTexture: null }),
      "full hero": () => {},
      "every texture": (stage, { plugin }) => window.addRareTextures(stage, plugin),
    },
    check: coverAlike,
    ratios: (times) =>
      ["masks and diffuse warp", "full hero", "every texture"].map((name) => ({
        name: `${name} / textured PBR`,
        value: times[name].frame / times["textured PBR"].frame,
        atMost: name === "full hero" ? 1 : undefined,
      })),
  },
  {
    name: "mask packing",
    inputs: { small: 512, large: 2048 },
    options: { size: 64 },
    setup,
    prepare: (stage, size) => window.maskFiles(stage, size),
    subjects: {
      "raw TGA": (_, { load }) => load("raw"),
      "run-length TGA": (_, { load }) => load("runs"),
      PNG: (_, { load }) => load("png"),
    },
    check: (pictures) =>
      Object.values(pictures).every((picture) => picture.center[0] > 0 && !picture.differences(pictures.PNG)),
    ratios: (times) =>
      Object.entries(times).map(([name, { setUp }]) => ({
        name: `seconds to read, pack and upload eight masks, ${name}`,
        value: setUp / 1000,
        atMost: 1,
      })),
  },
];
