import { inkSetup } from "./ink.js";

/** The thickness in pixels of the red ink in part of a row, soft rims included. */
export function inkAcross(picture, y, from, to) {
  let sum = 0;
  for (let x = from; x < to; x++) sum += picture.at(x, y)[0] / 255;
  return sum;
}

/** The centre of that ink. */
export function inkCentre(picture, y, from, to) {
  let sum = 0;
  for (let x = from; x < to; x++) sum += ((x + 0.5) * picture.at(x, y)[0]) / 255;
  return sum / inkAcross(picture, y, from, to);
}

export const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** Adds to `inkSetup`: a green box with an upright edge toward the camera, and a plugin that moves a surface sideways. */
export const linesSetup = `${inkSetup}
  window.box = (stage, options = { size: 1.4 }) =>
    Object.assign(B.CreateBox("box", options, stage.scene), {
      material: green(stage),
      rotation: new B.Vector3(0, Math.PI / 4, 0),
    });
  window.shift = (material) => {
    class Shift extends B.MaterialPluginBase {
      isCompatible() {
        return true;
      }
      getCustomCode(type) {
        return type === "vertex" ? { CUSTOM_VERTEX_UPDATE_WORLDPOS: "worldPos.x += 0.5;" } : null;
      }
    }
    return new Shift(material, "Shift", 200, { SHIFT: true }, true, true);
  };`;
