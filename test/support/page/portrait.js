// Runs in the test page: the generated character in daylight, for the docs' pictures.
import { CreateDemoCharacter } from "../../../playground/models/character/index.ts";

export function portrait(stage, view = { zoom: 1.9, height: 0.72 }) {
  stage.scene.clearColor = new B.Color4(0.8, 0.85, 0.92, 1);
  const character = CreateDemoCharacter(stage.scene);
  stage.pose(character.animationGroups[1], 0.3);
  stage.frame(character.root, { turn: 0.2, tilt: 0.08, ...view });
  stage.shadows(stage.sun([0.9, 0.55, -0.7], 2.4), { normalBias: 0.006 });
  new B.HemisphericLight("sky", B.Vector3.Up(), stage.scene).intensity = 0.45;
  return { ...character, materials: [...new Set(character.meshes.map((mesh) => mesh.material))] };
}

/** Turns the [r, g, b] arrays among JSON options into colours. */
export const withColors = (options) =>
  Object.fromEntries(
    Object.entries(options).map(([name, value]) => [name, Array.isArray(value) ? B.Color3.FromArray(value) : value]),
  );
