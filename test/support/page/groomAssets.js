// Runs in the test page: the grooms of REAL_ASSETS, which come without heads, and a portrait studio for them.

const files = {
  mohawk: ["Ratboy_mohawk.tfx"],
  ponytail: ["back", "front_top", "side", "tail"].map((part) => `ponytail_v3/${part}.tfx`),
  bear: ["bear_v3.tfx"],
};

export const loadGroom = (name) =>
  Promise.all(
    files[name].map(async (file) => CM.ParseHairFile(await (await fetch(`/assets/strands/${file}`)).arrayBuffer())),
  );

/** An ellipsoid just inside the roots of some parsed files. */
export function standInHead(stage, sets) {
  const [min, max] = [Infinity, -Infinity].map((far) => new B.Vector3().setAll(far));
  for (const { positions, pointCounts } of sets) {
    for (let at = 0; at < positions.length; at += 3 * pointCounts[0]) {
      min.minimizeInPlace(B.Vector3.FromArray(positions, at));
      max.maximizeInPlace(B.Vector3.FromArray(positions, at));
    }
  }
  const head = stage.sphere({ material: stage.material([0.62, 0.44, 0.34], { roughness: 0.6 }) });
  head.position = min.add(max).scale(0.5);
  head.scaling = max.subtract(min).scale(0.48);
  return head;
}

/** Frames a node under a soft sky and a sun that casts shadows, `light` radians around from the camera. */
export function lightPortrait(stage, root, { light = 0.7, ...view } = {}) {
  const { scene } = stage;
  scene.clearColor = new B.Color4(0.33, 0.34, 0.37, 1);
  const size = stage.frame(root, view);
  const angle = stage.camera.alpha + light;
  const sun = scene.getLightByName("sun") ?? stage.sun([0, 1, 0], 2.8);
  sun.direction.set(-Math.cos(angle), -0.6, -Math.sin(angle)).normalize();
  sun.position = stage.camera.target.subtract(sun.direction.scale(2 * size));
  if (sun.getShadowGenerator()) return;
  stage.shadows(sun, { bias: 0.004 });
  const sky = new B.HemisphericLight("sky", B.Vector3.Up(), scene);
  Object.assign(sky, { intensity: 0.35, groundColor: new B.Color3(0.4, 0.35, 0.3) });
}
