// Runs in the test page: one small actor for each kind of feature. Each builder returns its root and what to dispose.
import { tuft } from "./combination.js";

function ball(stage) {
  // An image, since Babylon does not save a material's raw textures.
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 1 });
  canvas
    .getContext("2d")
    .putImageData(new ImageData(Uint8ClampedArray.of(250, 150, 90, 255, 90, 170, 250, 255), 2), 0, 0);
  const albedoTexture = new B.Texture(canvas.toDataURL(), stage.scene);
  return stage.sphere({ segments: 5, material: stage.material([1, 1, 1], { albedoTexture, roughness: 0.6 }) });
}

const shaded = (dress) => (stage) => {
  const mesh = ball(stage);
  return { mesh, parts: [dress(mesh.material, stage)].flat() };
};

const lined = (options) => (stage) => {
  const mesh = Object.assign(B.CreateBox("cube", { size: 1.3 }, stage.scene), { material: stage.material() });
  mesh.rotation.set(0.5, 0.7, 0);
  const renderer = new CM.ToonOutlineRenderer(stage.scene);
  return { mesh, parts: [renderer.addMesh(mesh, { width: 2, color: B.Color3.Red(), ...options })], owner: renderer };
};

const grown = (create, options) => (stage) => {
  const strands = tuft.map((curve) => curve.map(([x, y, z]) => [1.4 * x, 2.4 * (y - 0.9), z]));
  const mesh = CM[create]("hair", { strands, count: 40, pointCount: 4, ...options }, stage.scene);
  return { mesh, parts: mesh.material.pluginManager._plugins.filter((plugin) => plugin.parameters) };
};

export const actors = {
  anime: shaded((material, stage) => [
    new CM.ToonPlugin(material, { rampTexture: stage.texture([[[40, 0, 90], [255]]], { nearest: true }) }),
    new CM.RimPlugin(material, { color: B.Color3.Green() }),
    new CM.MatcapPlugin(material, { texture: stage.texture([[[0], [60, 0, 0]]]) }),
    new CM.FacePlugin(material),
    new CM.EyePlugin(material, { irisCenter: new B.Vector2(0.5, 0.5), irisRadius: 0.3 }),
    new CM.StrokesPlugin(material),
  ]),
  dota2: shaded((material) => new CM.Dota2Plugin(material)),
  mtoon: shaded((material) => new CM.MToonPlugin(material, { shadeColorFactor: B.Color3.Purple() })),
  hair: shaded((material) => new CM.HairPlugin(material, { eumelanin: 0.4 })),
  hull: lined({ creaseAngle: 0.7 }),
  screen: lined({ method: "screen" }),
  fur(stage) {
    const mesh = ball(stage);
    const fur = CM.CreateFur("coat", { source: mesh, length: 0.2, shellCount: 8, inertia: 0 }, stage.scene);
    return { mesh, parts: [fur], owner: fur };
  },
  strands: grown("CreateHairStrands", { width: 0.05 }),
  cards: grown("CreateHairCards", { cardCount: 8, segmentCount: 3, atlasSize: 64 }),
};

/** Puts every actor in a cell of its own in a 3 × 3 grid, in reading order. */
export function assembleCast(stage) {
  stage.orthographic(4.5);
  stage.sun([1, 1, -1]);
  return Object.entries(actors).map(([name, build], index) => {
    const actor = build(stage);
    actor.mesh.name = name;
    actor.mesh.position.set(3 * (index % 3) - 3, 3 - 3 * Math.floor(index / 3), 0);
    return actor;
  });
}
