// Runs in the test page: one of the real hair models on its bust.

/** @param light "sun", "back" or "environment". The sun casts shadows */
export function poseBust({ scene, camera }, { style, light = "sun", turn = 0.6, tilt = 0.15, zoom = 1 }) {
  const isLong = style === "long01" || style === "ponytail01";
  camera.target = new B.Vector3(0, isLong ? 0.7 : 0.74, 0.03);
  const radius = (isLong ? 0.85 : 0.7) / zoom;
  Object.assign(camera, { fov: 0.45, alpha: Math.PI / 2 + turn, beta: Math.PI / 2 - tilt, radius });
  const [sun] = scene.lights;
  const azimuth = camera.alpha + (light === "back" ? 2.75 : -0.6);
  sun.direction = new B.Vector3(Math.cos(azimuth), light === "back" ? 0.25 : 0.6, Math.sin(azimuth))
    .normalize()
    .negate();
  sun.position = sun.direction.scale(-10);
  sun.intensity = light === "environment" ? 0 : 3;
  scene.environmentIntensity = light === "environment" ? 1 : 0.25;
}

/** @returns the hair's material */
export async function hairBust(stage, view) {
  stage.scene.clearColor = new B.Color4(0.3, 0.33, 0.38, 1);
  const { materials } = await stage.load(`hair-cards/${view.style}.glb`);
  await stage.loadEnvironment("venice");
  stage.shadows(stage.sun(), { normalBias: 0.002 });
  poseBust(stage, view);
  return materials.find(({ name }) => name === "hair");
}
