import { coverAlike } from "./compare.js";

/** Runs in the page: the input's models, without fur. `length` is the fur's, in world units. */
const prepare = async (stage, { model, count = 1, segments, hasOwnMaterials }) => {
  const { scene } = stage;
  scene.clearColor = new B.Color4(0.3, 0.4, 0.5, 1);
  stage.sun([0.6, 0.8, -1]);
  if (model) {
    const { root, meshes, animationGroups } = await stage.load(model);
    const mesh = meshes.find((each) => each.getTotalVertices());
    // FurMaterial draws nothing without normals.
    const positions = mesh.getVerticesData("position");
    const normals = [];
    B.VertexData.ComputeNormals(
      positions,
      Array.from({ length: positions.length / 3 }, (_, index) => index),
      normals,
      { useRightHandedSystem: true },
    );
    const places = Array.from({ length: positions.length / 3 }, (_, index) =>
      positions.slice(3 * index, 3 * index + 3).join(),
    );
    const sums = new Map(places.map((place) => [place, B.Vector3.Zero()]));
    places.forEach((place, index) => sums.get(place).addInPlace(B.Vector3.FromArray(normals, 3 * index)));
    mesh.setVerticesData(
      "normal",
      places.flatMap((place) => sums.get(place).normalize().asArray()),
    );
    stage.pose(animationGroups[2], 0.3);
    stage.frame(root, { turn: 2.3, tilt: 0.2, zoom: 1.7 });
    scene.lights[0].direction.set(-0.6, -0.8, -0.4);
    animationGroups[2].play(true);
    animationGroups[2].speedRatio = 1e-4;
    return { meshes: [mesh], length: 5 };
  }
  const shared = stage.material([0.8, 0.4, 0.2], { roughness: 0.5 });
  const across = Math.ceil(Math.sqrt(count));
  const offset = (index) => (3 * (index - (across - 1) / 2)) / across;
  const meshes = Array.from({ length: count }, (_, index) =>
    stage.sphere({
      position: [offset(index % across), offset(Math.floor(index / across)), 0],
      diameter: 2.4 / across,
      segments,
      material: hasOwnMaterials ? shared.clone() : shared,
    }),
  );
  return { meshes, length: 0.24 / across };
};

const subjects = {
  bare: () => {},
  FurMaterial: (stage, { meshes, length }) => {
    const { scene } = stage;
    // Without a diffuse texture it reads no UVs and has no strands.
    const white = stage.texture([[[255]]]);
    scene.lights[0].intensity = 1.3;
    const furTexture = B.FurMaterial.GenerateTexture("noise", scene);
    for (const mesh of meshes) {
      const { albedoTexture } = mesh.material;
      const furColor = albedoTexture ? B.Color3.White() : mesh.material.albedoColor.toGammaSpace();
      const look = { furTexture, furColor, diffuseTexture: albedoTexture ?? white, furOcclusion: 0.5 };
      // Its shells reach furSpacing, and the tips of our strands fall short of their full length.
      const shape = { furLength: 0, furSpacing: 0.85 * length, furDensity: albedoTexture ? 4 : 3, furSpeed: 1e9 };
      mesh.material = Object.assign(new B.FurMaterial("fur", scene), look, shape);
      for (const shell of B.FurMaterial.FurifyMesh(mesh, 32)) Object.assign(shell.material, look);
    }
  },
  CreateFur: ({ scene }, { meshes, length }) => {
    const options = { length, shellCount: 32, reducesWithDistance: false };
    for (const source of meshes) CM.CreateFur("coat", { source, ...options }, scene);
  },
};

const shared = {
  options: ({ size = 384 }) => ({ size }),
  prepare,
  subjects,
  check: ({ FurMaterial, CreateFur }) => coverAlike([FurMaterial, CreateFur], 0.1),
};
const ratio =
  (part, atLeast, subject = "CreateFur") =>
  (times) => [
    { name: `${part}, FurMaterial / ${subject}`, value: times.FurMaterial[part] / times[subject][part], atLeast },
  ];

export default [
  {
    ...shared,
    name: "fur ball",
    inputs: { small: { segments: 32 }, large: { segments: 104, size: 1216 } },
    ratios: ratio("frame", 4),
  },
  {
    ...shared,
    name: "fur fox",
    inputs: { small: { model: "fur/Fox.glb", size: 256 }, large: { model: "fur/Fox.glb", size: 810 } },
    needsAssets: true,
    ratios: ratio("frame", 4),
  },
  {
    ...shared,
    name: "fur crowd",
    options: { warmUpFrames: 60 },
    subjects: {
      ...subjects,
      "CreateFur, on instances": ({ scene }, { meshes: [source, ...others], length }) => {
        for (const other of others) {
          source.createInstance("ball").position = other.position;
          other.dispose();
        }
        CM.CreateFur("coat", { source, length, reducesWithDistance: false }, scene);
      },
    },
    inputs: { small: { count: 50, segments: 6 }, large: { count: 500, segments: 2, hasOwnMaterials: true } },
    ratios: (times) => [
      ...ratio("script", 10)(times),
      ...ratio("script", 10, "CreateFur, on instances")(times),
      ...ratio("script", undefined, "bare")(times),
      ...ratio("frame")(times),
    ],
  },
];
