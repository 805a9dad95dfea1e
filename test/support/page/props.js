// Things to put on a Stage. Each is called as a method: `stage.sphere()`. Vectors and colours are arrays.

/** A rough, non-metallic PBRMaterial. */
export function material({ scene }, albedo = [1, 1, 1], properties = {}) {
  const result = new B.PBRMaterial("material", scene);
  return Object.assign(result, { albedoColor: B.Color3.FromArray(albedo), metallic: 0, roughness: 1 }, properties);
}

/** A sphere of radius 1, with a white material unless one is given. */
export function sphere(stage, { material = stage.material(), position = [0, 0, 0], ...options } = {}) {
  const mesh = B.CreateSphere("sphere", { diameter: 2, segments: 48, ...options }, stage.scene);
  return Object.assign(mesh, { material, position: B.Vector3.FromArray(position) });
}

/** A directional light that shines from `toLight`. At intensity π, white Lambert facing it has radiance 1. */
export function sun({ scene }, toLight = [1, 0, 0], intensity = Math.PI) {
  const direction = B.Vector3.FromArray(toLight).normalize().negate();
  const light = new B.DirectionalLight("sun", direction, scene);
  return Object.assign(light, { intensity, position: direction.scale(-10) });
}

/** Has every mesh cast and receive the light's shadow. */
export function shadows({ scene }, light, properties = {}) {
  const generator = new B.ShadowGenerator(1024, light);
  Object.assign(generator, { usePercentageCloserFiltering: true, bias: 0.002 }, properties);
  light.autoCalcShadowZBounds = true;
  for (const mesh of scene.meshes) {
    if (mesh.getTotalVertices()) generator.addShadowCaster(Object.assign(mesh, { receiveShadows: true }), false);
  }
  return generator;
}

/** Makes the camera orthographic, showing −half to half both ways. */
export function orthographic({ camera }, half = 1.25) {
  Object.assign(camera, {
    mode: B.Camera.ORTHOGRAPHIC_CAMERA,
    orthoLeft: -half,
    orthoRight: half,
    orthoBottom: -half,
    orthoTop: half,
  });
}

/** A linear texture from rows of [r, g, b, a?] bytes, the row at v = 0 first. */
export function texture({ scene }, rows, { nearest = false, gammaSpace = false } = {}) {
  const bytes = new Uint8Array(rows.flat().flatMap(([r, g = r, b = r, a = 255]) => [r, g, b, a]));
  const sampling = nearest ? B.Texture.NEAREST_SAMPLINGMODE : B.Texture.BILINEAR_SAMPLINGMODE;
  const result = B.RawTexture.CreateRGBATexture(bytes, rows[0].length, rows.length, scene, false, false, sampling);
  return Object.assign(result, { gammaSpace });
}

/** An environment whose diffuse light is `mean + gradient · normal` in each channel. Its reflections are mid-grey. */
export function environment({ scene }, mean = 0.5, gradient = [0, 0, 0]) {
  const faces = Array.from({ length: 6 }, () => new Uint8Array(4 * 4 * 4).fill(128));
  const cube = new B.RawCubeTexture(scene, faces, 4);
  const harmonics = Object.assign(new B.SphericalHarmonics(), { preScaled: true });
  harmonics.l00.setAll(mean);
  ["l11", "l1_1", "l10"].forEach((name, axis) => harmonics[name].setAll(gradient[axis]));
  cube.gammaSpace = false;
  cube.sphericalPolynomial = B.SphericalPolynomial.FromHarmonics(harmonics);
  return (scene.environmentTexture = cube);
}

/** An upright cylinder, 2 long, whose upper half a second bone bends by `angle`, and which a morph makes bulge. */
export function bentCylinder(stage, { angle = Math.PI / 2, morph = 1, material = stage.material() } = {}) {
  const { scene } = stage;
  const mesh = B.CreateCylinder(
    "limb",
    { height: 2, diameter: 0.5, subdivisions: 16, tessellation: 24, updatable: true },
    scene,
  );
  const positions = mesh.getVerticesData("position");
  const heights = positions.filter((_, index) => index % 3 === 1);
  const upper = (y) => Math.min(Math.max(y / 0.8 + 0.5, 0), 1);
  mesh.setVerticesData(
    "matricesIndices",
    [...heights].flatMap(() => [0, 1, 0, 0]),
  );
  mesh.setVerticesData(
    "matricesWeights",
    [...heights].flatMap((y) => [1 - upper(y), upper(y), 0, 0]),
  );
  mesh.skeleton = new B.Skeleton("limb", "limb", scene);
  const root = new B.Bone("root", mesh.skeleton, null, B.Matrix.Identity());
  new B.Bone("upper", mesh.skeleton, root, B.Matrix.Identity()).rotation = new B.Vector3(0, 0, angle);
  const bulge = (y) => 1 + 0.6 * Math.exp(-20 * (y + 0.6) ** 2);
  const target = new B.MorphTarget("bulge", morph, scene);
  target.setPositions(
    positions.map((value, index) => (index % 3 === 1 ? value : value * bulge(heights[Math.floor(index / 3)]))),
  );
  mesh.morphTargetManager = new B.MorphTargetManager(scene);
  mesh.morphTargetManager.addTarget(target);
  mesh.alwaysSelectAsActiveMesh = true;
  return Object.assign(mesh, { material });
}

/** A static copy of a mesh in its present pose, deformed by Babylon on the CPU. */
export function bakePose({ scene }, mesh) {
  mesh.skeleton?.prepare(true);
  const data = B.VertexData.ExtractFromMesh(mesh, true, true);
  data.positions = mesh.getPositionData(true, true);
  if (data.normals) data.normals = mesh.getNormalsData(true, true);
  data.matricesIndices = data.matricesWeights = null;
  const copy = new B.Mesh(`${mesh.name} baked`, scene);
  data.applyToMesh(copy);
  copy.isUnIndexed = mesh.isUnIndexed;
  copy.setPreTransformMatrix(mesh.computeWorldMatrix(true).clone());
  return Object.assign(copy, {
    material: mesh.material,
    sideOrientation: mesh.sideOrientation,
    alwaysSelectAsActiveMesh: true,
  });
}

/** Aims the camera at a node, so that it fills the view at `zoom` 1. Angles are in radians from the front. */
export function frame({ camera, scene }, root, { zoom = 1, turn = 0, tilt = 0, height = 0.5 } = {}) {
  for (const mesh of root.getChildMeshes()) mesh.refreshBoundingInfo({ applySkeleton: true });
  const { min, max } = root.getHierarchyBoundingVectors();
  const size = Math.max(...max.subtract(min).asArray());
  camera.fov = 0.45;
  camera.target = new B.Vector3((min.x + max.x) / 2, min.y + (max.y - min.y) * height, (min.z + max.z) / 2);
  const alpha = (scene.useRightHandedSystem ? 0.5 : -0.5) * Math.PI + turn;
  Object.assign(camera, {
    alpha,
    beta: Math.PI / 2 - tilt,
    radius: (2.5 * size) / zoom,
    minZ: size / 20,
    maxZ: size * 20,
  });
  return size;
}

/** Loads a model from REAL_ASSETS, with its animations stopped. */
export async function load({ scene }, path) {
  const result = await B.ImportMeshAsync(`/assets/${path}`, scene, {
    pluginExtension: path.endsWith(".gltf") ? ".gltf" : ".glb",
  });
  for (const group of result.animationGroups) group.stop();
  const materials = [...new Set(result.meshes.flatMap((mesh) => mesh.material ?? []))];
  return { ...result, root: result.meshes[0], materials };
}

/** Lights the scene with "studio" or "venice" from REAL_ASSETS. */
export function loadEnvironment({ scene }, name = "studio") {
  return new Promise((resolve) => {
    scene.environmentTexture = new B.HDRCubeTexture(
      `/assets/env/${name}.hdr`,
      scene,
      64,
      false,
      true,
      false,
      true,
      resolve,
    );
  });
}

/** Holds an animation at a fraction of its length. */
export function pose(_stage, group, fraction) {
  group.start().pause();
  group.goToFrame(group.from + fraction * (group.to - group.from));
}
