// Runs in the test page: what the render tests of strands and cards share.
import { replaceContext } from "./stage.js";
import { bobCurves } from "../../bench/groomPage.js";

export { gpuBytes } from "../../bench/groomPage.js";

export const pluginOf = (mesh, name = "HairStrandsPlugin") => mesh.material.pluginManager.getPlugin(name);

/** A straight curve of five points. */
export const segment = (from, to) =>
  [0, 1, 2, 3, 4].map((step) => B.Vector3.Lerp(B.Vector3.FromArray(from), B.Vector3.FromArray(to), step / 4));

/** With no light before a white background, a pixel's darkness is the hair's coverage. One unit is a quarter of the view. */
export function silhouettes(stage) {
  stage.scene.clearColor = new B.Color4(1, 1, 1, 1);
  stage.orthographic(2);
}

/** A small head of hair, as "Strands" or "Cards". */
export function bob({ scene }, form, options) {
  const own = form === "Cards" ? { cardCount: 100, atlasSize: 96 } : {};
  return CM[`CreateHair${form}`](
    "hair",
    { strands: bobCurves(300), count: 1500, pointCount: 8, ...own, ...options },
    scene,
  );
}

/** One more frame of a scene that is ready. */
export const snap = (stage) => (stage.render(), stage.readCanvas());

/** The vertices that one frame draws without indices. */
export function countVertices(stage) {
  const { engine } = stage;
  const draw = engine.drawArraysType;
  let sum = 0;
  engine.drawArraysType = (...rest) => ((sum += rest[2]), draw.apply(engine, rest));
  stage.render();
  delete engine.drawArraysType;
  return sum;
}

/** `replaceContext` without Babylon's warnings of the loss and the recovery. */
export async function loseContext(engine) {
  B.Logger.LogLevels = B.Logger.ErrorLogLevel;
  await replaceContext(engine);
  B.Logger.LogLevels = B.Logger.ErrorLogLevel | B.Logger.WarningLogLevel;
}
