// Runs in the test page: the realistic heads of REAL_ASSETS, and studio light for them.

/** An OBJ file of triangles with positions and UVs. */
async function loadObj(stage, name, picture, roughness) {
  const rows = (await (await fetch(`/assets/portrait/${name}.obj`)).text())
    .split("\n")
    .map((row) => row.trim().split(" "));
  const read = (kind) => rows.filter(([first]) => first === kind).map((row) => row.slice(1));
  const [points, uvs, normals] = ["v", "vt", "vn"].map((kind) => read(kind).map((row) => row.map(Number)));
  const corners = read("f").flatMap((face) => face.slice(2).flatMap((last, at) => [face[0], face[at + 1], last]));
  const numbers = new Map([...new Set(corners)].map((corner, at) => [corner, at]));
  const gather = (list, part) => [...numbers.keys()].flatMap((corner) => list[corner.split("/")[part] - 1]);
  const mesh = new B.Mesh(name, stage.scene);
  const data = { positions: gather(points, 0), uvs: gather(uvs, 1), normals: gather(normals, 2) };
  Object.assign(new B.VertexData(), data, { indices: corners.map((corner) => numbers.get(corner)) }).applyToMesh(mesh);
  const albedoTexture = new B.Texture(`/assets/portrait/${picture}.jpg`, stage.scene);
  mesh.material = stage.material([1, 1, 1], { name, albedoTexture, roughness, backFaceCulling: false });
  return mesh;
}

async function sintel(stage) {
  const root = new B.TransformNode("Sintel", stage.scene);
  const skin = await loadObj(stage, "sintel", "sintel_skin_diff", 0.55);
  const eyes = await loadObj(stage, "sintel_eyeballs", "sintel_eyeball_diff", 0.4);
  const strands = CM.ParseHairFile(await (await fetch("/assets/portrait/sintel_hair.tfx")).arrayBuffer());
  const hair = CM.CreateHairStrands(
    "hair",
    { strands, count: 9000, hair: { eumelanin: 1.1, pheomelanin: 1 } },
    stage.scene,
  );
  skin.name = skin.material.name = "face";
  for (const mesh of [skin, eyes, hair]) mesh.parent = root;
  root.scaling.set(-0.009, 0.009, 0.009);
  return { root };
}

async function scan(stage) {
  const model = await stage.load("head/LeePerrySmith.glb");
  const { min, max } = model.root.getHierarchyBoundingVectors();
  model.root.scaling.scaleInPlace(0.34 / (max.y - min.y));
  const [mesh] = model.root.getChildMeshes().filter((each) => each.getTotalVertices());
  mesh.material = stage.material([0.6, 0.36, 0.27], {
    name: "face",
    roughness: 0.5,
    sideOrientation: mesh.material.sideOrientation,
  });
  return model;
}

const file = (path) => (stage) => stage.load(path);
const sitters = {
  sintel,
  scan,
  bob: file("hair-cards/bob02.glb"),
  short: file("hair-cards/short02.glb"),
  man: file("characters/Asian_M_1_Casual.glb"),
  woman: file("characters/Black_F_1_Casual.glb"),
};

/** The key's azimuth from the camera, height and intensity, and the environment's intensity. */
const rigs = {
  front: [0.55, 0.5, 2.6, 0.08],
  side: [1.45, 0.2, 3.4, 0.05],
  back: [2.75, 0.15, 7, 0.07],
  environment: [0, 1, 0, 0.28],
};

/** @returns the model's `root`, and `pose({ light, turn, tilt, zoom, drop })`, which aims at its head */
export async function skinSitter(stage, name) {
  const { scene, camera } = stage;
  const { root } = await sitters[name](stage);
  stage.frame(root);
  const { min, max } = root.getHierarchyBoundingVectors();
  await stage.loadEnvironment("studio");
  scene.clearColor = new B.Color4(0.17, 0.18, 0.21, 1);
  const sun = stage.sun();
  stage.shadows(sun, { bias: 0.002, normalBias: 0.001 });
  Object.assign(sun, { shadowFrustumSize: 0.6, autoCalcShadowZBounds: false, shadowMinZ: 0.5, shadowMaxZ: 1.5 });
  function pose({ light = "front", turn = 0.35, tilt = 0.05, zoom = 1, drop = 0.135 } = {}) {
    camera.target = new B.Vector3((min.x + max.x) / 2, max.y - drop, (min.z + max.z) / 2);
    Object.assign(camera, {
      alpha: Math.PI / 2 + turn,
      beta: Math.PI / 2 - tilt,
      radius: 0.72 / zoom,
      minZ: 0.05,
      maxZ: 5,
    });
    const [side, rise, intensity, environment] = rigs[light];
    const toLight = new B.Vector3(Math.cos(camera.alpha + side), rise, Math.sin(camera.alpha + side)).normalize();
    Object.assign(sun, { direction: toLight.negate(), position: camera.target.add(toLight), intensity });
    scene.environmentIntensity = environment;
  }
  pose();
  return { root, pose };
}
