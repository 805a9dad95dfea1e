// Runs in the test page: one of the real hair models on its bust.

/**
 * @param light "sun", "back" or "environment". The sun casts shadows
 * @returns the hair's material
 */
export async function hairBust(stage, { style, light = "sun", turn = 0.6, zoom = 1 }) {
  const { scene, camera } = stage;
  scene.clearColor = new B.Color4(0.3, 0.33, 0.38, 1);
  const { materials } = await stage.load(`hair-cards/${style}.glb`);
  const isLong = style === "long01" || style === "ponytail01";
  camera.target = new B.Vector3(0, isLong ? 0.7 : 0.74, 0.03);
  Object.assign(camera, { fov: 0.45, alpha: Math.PI / 2 + turn, beta: 1.42, radius: (isLong ? 0.85 : 0.7) / zoom });
  await stage.loadEnvironment("venice");
  if (light !== "environment") {
    const azimuth = camera.alpha + (light === "back" ? 2.75 : -0.6);
    stage.shadows(stage.sun([Math.cos(azimuth), light === "back" ? 0.25 : 0.6, Math.sin(azimuth)], 3), {
      normalBias: 0.002,
    });
    scene.environmentIntensity = 0.25;
  }
  return materials.find(({ name }) => name === "hair");
}
