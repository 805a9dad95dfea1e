// Runs in the test page: small scenes of hair, for a right-handed stage.

/** A two-sided square card that faces the camera, with v running up. */
export function hairCard(stage, material, { size = 2, position = [0, 0, 0] } = {}) {
  const mesh = B.CreatePlane("card", { size }, stage.scene);
  mesh.bakeTransformIntoVertices(B.Matrix.RotationY(Math.PI).multiply(B.Matrix.Translation(...position)));
  Object.assign(material, { backFaceCulling: false, twoSidedLighting: true });
  return Object.assign(mesh, { material });
}

/** Points the stage's first light from `toLight`. */
export function aimSun({ scene }, toLight) {
  const [sun] = scene.lights;
  sun.direction = B.Vector3.FromArray(toLight).normalize().negate();
  sun.position = sun.direction.scale(-10);
}

/** Cards of flat colour and alpha in one blended mesh, in the order given: { color: [r, g, b, a], z, x }. */
export function layeredCards(stage, layers) {
  const material = stage.material([1, 1, 1], { transparencyMode: B.Material.MATERIAL_ALPHABLEND });
  const texture = stage.texture([layers.map(({ color }) => color)], { nearest: true });
  Object.assign(material, {
    albedoTexture: Object.assign(texture, { hasAlpha: true }),
    useAlphaFromAlbedoTexture: true,
  });
  const cards = layers.map(({ z, x = 0 }, index) => {
    const card = hairCard(stage, material, { size: 1, position: [x, 0, z] });
    card.setVerticesData(
      "uv",
      [0, 1, 2, 3].flatMap(() => [(index + 0.5) / layers.length, 0.5]),
    );
    return card;
  });
  return B.Mesh.MergeMeshes(cards);
}
