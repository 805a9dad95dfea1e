// Runs in the test page: a model, framed and lit, for judging faces and looks.
import { CreateDemoCharacter } from "../../../playground/models/character/index.ts";

const bust = { turn: Math.PI, height: 0.66, zoom: 1.55 };
const sitters = {
  demo: { turn: 0, height: 0.77, zoom: 2 },
  godette: { path: "vrm0/Godette.vrm", turn: 0, height: 0.79, zoom: 2.3 },
  mage: { path: "characters/Mage.glb", turn: Math.PI, height: 0.58, zoom: 1.35 },
  bob: { path: "hair-cards/bob02.glb", ...bust },
  short: { path: "hair-cards/short02.glb", ...bust },
  scan: { path: "head/LeePerrySmith.glb", turn: Math.PI, height: 0.62, zoom: 1.35 },
  fox: { path: "fur/Fox.glb", turn: 2.1, height: 0.5, zoom: 1.15 },
};

/** @returns the model, and `aim(azimuth)`, which puts the sun that far round from its front, to the right. */
export async function sitter(stage, name, turn = 0.25) {
  const { path, ...view } = sitters[name];
  const model = path ? await stage.load(path) : CreateDemoCharacter(stage.scene);
  const size = stage.frame(model.root, { ...view, turn: view.turn + turn });
  const front = stage.camera.alpha - turn;
  const sun = stage.sun([0, 1, 0], 2.4);
  stage.shadows(sun, { normalBias: size * 0.005 });
  new B.HemisphericLight("sky", B.Vector3.Up(), stage.scene).intensity = 0.4;
  stage.scene.clearColor = new B.Color4(0.8, 0.85, 0.92, 1);
  function aim(azimuth) {
    sun.direction = new B.Vector3(Math.cos(front + azimuth), 0.6, Math.sin(front + azimuth)).normalize().negate();
    sun.position = stage.camera.target.subtract(sun.direction.scale(3 * size));
  }
  return { ...model, aim };
}
