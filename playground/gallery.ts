import * as demoModels from "./demoModels.js";
import { growHair } from "./growing.js";
import type { Model } from "./model.js";
import { CreateDemoHairstyle } from "./models/hairstyle.js";
import type { Setup } from "./setup.js";

export interface GalleryScene extends Model {
  readonly title: string;
}

const scene = (name: string, title: string, model: keyof typeof demoModels, setup: Partial<Setup>): GalleryScene => ({
  name,
  title,
  load: async (scene) => ({
    root: await demoModels[model](scene),
    code: [`import { ${model} } from "./playground/demoModels.js";`, `const root = await ${model}(scene);`],
    setup,
  }),
});

const hairScene = (name: string, title: string, setup: Partial<Setup>): GalleryScene => ({
  name,
  title,
  load(scene, options) {
    const { root, groom: guides } = CreateDemoHairstyle(scene);
    const groom = options.groom ?? setup.groom!;
    return Promise.resolve({
      root,
      growCode: growHair(guides, groom, scene).code,
      code: [
        `import { CreateDemoHairstyle } from "./playground/models/hairstyle.js";`,
        "const { root, groom } = CreateDemoHairstyle(scene);",
        "growHair(groom, scene);",
      ],
      setup: { ...setup, groom },
    });
  },
});

/** In the order of their pictures in docs/images/gallery.png. */
export const gallery = [
  scene("anime", "Anime", "character", { preset: "anime", animation: 1 }),
  hairScene("strands", "Hair strands", {
    groom: { form: "strands" },
    edits: [{ part: "hair", feature: "hair", options: { eumelanin: 0.4, pheomelanin: 1.8 } }],
    lighting: { toLight: [0.8, 0.7, -0.5], backdrop: [0.02, 0.04, 0.05], hasFloor: false },
    view: [-0.9, 1.45, 2.4, 0, 0.04, 0],
  }),
  scene("fur", "Fur", "animal", {
    edits: [{ part: "coat", feature: "fur", options: { lengthFromVertexAlpha: true } }],
    lighting: { backdrop: [0.42, 0.58, 0.42] },
  }),
  hairScene("cards", "Hair cards", {
    groom: { form: "cards" },
    edits: [{ part: "hair", feature: "hair", options: { eumelanin: 0.3, pheomelanin: 0.1 } }],
    lighting: { toLight: [-0.8, 0.7, -0.5], backdrop: [0.1, 0.05, 0.1], hasFloor: false },
    view: [-2.2, 1.45, 2.4, 0, 0.04, 0],
  }),
  scene("lines", "Line art", "character", {
    look: {
      toon: { shadeColor: [0.5, 0.5, 0.6], threshold: 0.3, maxBrightness: 1 },
      strokes: { pattern: "lines", size: 0.008, strength: 0.5 },
      outline: {
        method: "edges",
        units: "viewport",
        width: 0.004,
        color: [0.008, 0.008, 0.02],
        creaseAngle: 0.8,
        innerWidth: 0.6,
        taper: 0.7,
        widthVariation: 0.6,
        wobble: 0.8,
      },
      parts: [
        { materials: "face", face: {}, strokes: null },
        { materials: "eyes*", strokes: null, outline: null },
      ],
    },
    lighting: { backdrop: [0.9, 0.85, 0.74] },
    animation: 2,
  }),
  scene("hero", "Dota-style hero", "hero", {
    lighting: {
      toLight: [0.6, 0.8, -0.7],
      lightIntensity: 3,
      skyIntensity: 0.3,
      backdrop: [0.008, 0.01, 0.017],
      hasFloor: false,
    },
    view: [-1.25, 1.45, 2.6, 0, 0, 0],
  }),
];
