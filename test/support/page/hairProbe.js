// Runs in the test page: reads a fibre's S at many angles in one frame, through the public API.

/**
 * Gives each sample a pixel with a tiny card. A point light of strength 1 and no falloff stands at the origin; a card's
 * depth sets the angle between light and eye, and its own turn sets the rest. For a right-handed stage of even size.
 * @param samples [eye inclination, light inclination, azimuth] each
 */
function probeMesh({ scene, engine }, samples) {
  const size = engine.getRenderWidth();
  const data = Object.assign(new B.VertexData(), { positions: [], normals: [], uvs: [], indices: [] });
  const eye = new B.Vector3(0, 0, 1);
  samples.forEach(([thetaO, thetaI, phi], index) => {
    const center = new B.Vector3((index % size) + 0.5 - size / 2, size / 2 - 0.5 - Math.floor(index / size), 0);
    const cosine = Math.cos(thetaI) * Math.cos(thetaO) * Math.cos(phi) + Math.sin(thetaI) * Math.sin(thetaO);
    const sine = Math.max(Math.sqrt(Math.max(1 - cosine ** 2, 0)), 0.004);
    const toward = center.normalizeToNew().negate();
    center.z = (-center.length() * cosine) / sine;
    const limit = Math.cos(thetaO);
    const part = B.Clamp((Math.sin(thetaI) - Math.sin(thetaO) * cosine) / sine, -limit, limit);
    const rootward = eye.scale(Math.sin(thetaO)).add(toward.scale(part));
    rootward.addInPlace(eye.cross(toward).scale(Math.sqrt(limit ** 2 - part ** 2)));
    const side = rootward.cross(eye).normalize();
    for (const [u, v] of [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ]) {
      data.positions.push(
        ...center
          .add(side.scale(u - 0.5))
          .add(rootward.scale(0.5 - v))
          .asArray(),
      );
      data.normals.push(...side.cross(rootward).asArray());
      data.uvs.push(u, v);
    }
    data.indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => 4 * index + corner));
  });
  const mesh = new B.Mesh("probe", scene);
  data.applyToMesh(mesh);
  return mesh;
}

/** @returns a linear picture for each of the `cases`, { options, samples }, with the samples in reading order */
export async function probeHair(stage, cases) {
  stage.orthographic(stage.engine.getRenderWidth() / 2);
  Object.assign(stage.camera, { minZ: -2e4, maxZ: 2e4 });
  const light = new B.PointLight("light", B.Vector3.Zero(), stage.scene);
  Object.assign(light, { falloffType: B.Light.FALLOFF_STANDARD, range: 1e12 });
  const material = stage.material([1, 1, 1], { backFaceCulling: false });
  const hair = new CM.HairPlugin(material, { multipleScattering: 0, strandDirection: new B.Vector2(0, 1) });
  const pictures = [];
  let previous;
  for (const { options, samples } of cases) {
    const mesh = Object.assign(probeMesh(stage, samples), { material });
    previous?.setEnabled(false);
    Object.assign(hair, options);
    pictures.push(await stage.captureLinear());
    previous = mesh;
  }
  return pictures;
}
