import { Picture } from "../../../test/support/picture.js";
import { openRenderer } from "../../../test/support/renderer.js";

const setup = `import { film, realHair } from "./test/support/page/hairMotionStage.js"; Object.assign(window, { film, realHair });`;
const models = [
  { model: "long01", turn: 2.7, zoom: 0.85 },
  { model: "sintel", turn: 3.3, zoom: 0.62 },
  { model: "ponytail", turn: 0.6, zoom: 0.72 },
];

const scene = async (stage, model) => {
  const { neck, hair } = await window.realHair(stage, model);
  return window.film(stage, neck, new CM.HairMotion(hair), [0, 0.3, 0.55, 3.55, 4.9]);
};

async function render() {
  const renderer = await openRenderer({ setup });
  try {
    const frames = [];
    for (const model of models) frames.push(...(await renderer.run("webgl2", scene, model, { size: 224 })));
    return Picture.grid(frames, 5);
  } finally {
    await renderer.close();
  }
}

export default [{ name: "hair-motion", needsAssets: true, render }];
