import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import * as demoModels from "./demoModels.js";
import { growHair } from "./growing.js";
import type { Model } from "./model.js";
import type { Setup } from "./document/setup.js";

export interface GalleryScene {
  readonly name: string;
  readonly title: string;
  readonly load: Model;
}

const scene = (
  name: string,
  title: string,
  model: Exclude<keyof typeof demoModels, "mannequin" | "swatches">,
  setup: Partial<Setup>,
): GalleryScene => ({
  name,
  title,
  load: async (scene) => ({
    root: await demoModels[model](scene),
    code: [`import { ${model} } from "./playground/demoModels.js";`, `const root = await ${model}(scene);`],
    setup,
  }),
});

const hairScene = (name: string, title: string, color: string, setup: Partial<Setup>): GalleryScene => ({
  name,
  title,
  load(scene, options) {
    const { root, groom: guides } = demoModels.mannequin(scene, color);
    const { mesh, code } = growHair(guides, options.groom ?? setup.groom!, scene);
    return Promise.resolve({
      root,
      hair: mesh,
      sways: true,
      helperCode: [code],
      code: [
        `import { mannequin } from "./playground/demoModels.js";`,
        `const { root, groom } = mannequin(scene, "${color}");`,
        "const hair = growHair(groom, scene);",
      ],
      setup,
    });
  },
});

/** In the order of their pictures in docs/images/gallery.png. */
export const gallery = [
  scene("anime", "Anime", "character", { preset: "anime", animation: 1, view: [-1.4, 1.42, 2.7, 0, 0, 0] }),
  hairScene("strands", "Hair strands", "#2b2f33", {
    groom: { form: "strands" },
    edits: [{ part: "hair", feature: "hair", options: { eumelanin: 0.25, pheomelanin: 1.6 } }],
    lighting: {
      toLight: [0.8, 0.6, -0.6],
      lightIntensity: 3.5,
      backLightIntensity: 3,
      backdrop: [0.012, 0.045, 0.058],
      hasFloor: false,
    },
    view: [-0.75, 1.5, 2.05, 0, 0.09, 0],
  }),
  scene("fur", "Fur", "animal", {
    edits: [{ part: "coat", feature: "fur", presence: "added", options: { lengthFromVertexAlpha: true } }],
    lighting: { toLight: [0.7, 0.6, -0.8], lightIntensity: 2.7, backLightIntensity: 1.5, backdrop: [0.45, 0.62, 0.5] },
    view: [-1.45, 1.42, 3.1, 0, 0, 0],
  }),
  scene("hero", "Dota 2 hero", "hero", {
    lighting: {
      toLight: [0.6, 0.8, -0.7],
      lightIntensity: 3,
      skyIntensity: 0.3,
      backdrop: [0.008, 0.01, 0.017],
      hasFloor: false,
    },
    view: [-1.25, 1.45, 2.6, 0, 0, 0],
  }),
  hairScene("cards", "Hair cards", "#d2cfcc", {
    groom: { form: "cards" },
    edits: [{ part: "hair", feature: "hair", options: { eumelanin: 1.4, pheomelanin: 2.6 } }],
    lighting: {
      toLight: [-0.8, 0.6, -0.6],
      lightIntensity: 3.2,
      backLightIntensity: 2,
      backdrop: [0.75, 0.46, 0.42],
      hasFloor: false,
    },
    view: [-2.4, 1.5, 2.05, 0, 0.09, 0],
  }),
  scene("lines", "Line art", "sketch", {
    look: {
      toon: { shadeColor: [0.16, 0.22, 0.42], shadeSaturation: 0, threshold: -0.15, maxBrightness: 1 },
      strokes: { pattern: "lines", size: 0.008, strength: 0.7 },
      outline: {
        method: "edges",
        units: "viewport",
        width: 0.0028,
        color: [0.008, 0.01, 0.03],
        creaseAngle: 0.8,
        innerWidth: 0.6,
        taper: 0.7,
        widthVariation: 0.6,
        wobble: 0.5,
      },
      parts: [
        { materials: "face", toon: { shadeColor: [0.7, 0.73, 0.84] }, face: {}, strokes: null },
        { materials: "eyes*", toon: { shadeColor: [1, 1, 1] }, strokes: null, outline: null },
      ],
    },
    lighting: { toLight: [0.7, 0.7, -0.65], lightIntensity: 3, backdrop: [0.9, 0.85, 0.74], hasFloor: false },
    view: [-1.75, 1.42, 1.9, 0, 0.13, 0],
    animation: 2,
  }),
];

export const isGalleryScene = (model: string): boolean => gallery.some(({ name }) => name === model);

/** Shows the settings of a link until its model is dropped. */
export const standIn: Model = async (scene, options) => {
  const loaded = await gallery[0].load(scene, options);
  // The link's camera and lights were placed for a model that faces +z.
  if (Math.sin(options.view?.[0] ?? 0) <= 0) return loaded;
  (loaded.root as TransformNode).rotation.y = Math.PI;
  const type = `import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";`;
  return { ...loaded, code: [type, ...loaded.code, "(root as TransformNode).rotation.y = Math.PI;"] };
};
