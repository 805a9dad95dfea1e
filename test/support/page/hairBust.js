// Runs in the test page: one of the real hair models on its bust.

/** For each kind of light: the key's and the rim's azimuth from the camera, height and intensity, and the environment's. */
const rigs = {
  portrait: { key: [-0.6, 0.45, 2.6], rim: [2.55, 0.15, 1.4], environment: 0.07 },
  back: { key: [-2.75, 0.1, 3], rim: [2.7, 0.2, 4], environment: 0.12 },
  environment: { key: [0, 1, 0], rim: [0, 1, 0], environment: 0.3 },
};

export function poseBust({ scene, camera }, { style, light = "portrait", turn = 0.6, tilt = 0.12, zoom = 1 }) {
  const [height, radius] = { long01: [0.71, 0.78], ponytail01: [0.725, 0.74] }[style] ?? [0.745, 0.64];
  camera.target = new B.Vector3(0, height, style === "ponytail01" ? 0.015 : 0.04);
  Object.assign(camera, { fov: 0.45, alpha: Math.PI / 2 + turn, beta: Math.PI / 2 - tilt, radius: radius / zoom });
  const { key, rim, environment } = rigs[light];
  [key, rim].forEach(([side, rise, intensity], at) => {
    const azimuth = camera.alpha + (turn < 0 ? -side : side);
    const direction = new B.Vector3(Math.cos(azimuth), rise, Math.sin(azimuth)).normalize().negate();
    Object.assign(scene.lights[at], { direction, position: direction.scale(-10), intensity });
  });
  scene.environmentIntensity = environment;
}

/** @returns the hair's material. Both lights cast shadows */
export async function hairBust(stage, view) {
  stage.scene.clearColor = new B.Color4(0.17, 0.18, 0.21, 1);
  const { materials } = await stage.load(`hair-cards/${view.style}.glb`);
  await stage.loadEnvironment("studio");
  for (const light of [stage.sun(), stage.sun()]) stage.shadows(light, { normalBias: 0.002 });
  poseBust(stage, view);
  return materials.find(({ name }) => name === "hair");
}
