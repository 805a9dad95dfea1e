// Runs in the test page: builds the scene of one case of the matrix.
const hair = (model) => (material) => new CM.HairPlugin(material, { model });

const models = {
  pbr() {},
  toon: (material) => new CM.ToonPlugin(material, { bands: 3, highlightColor: B.Color3.Gray() }),
  toonPbr: (material) => new CM.ToonPlugin(material, { pbrBlend: 0.5 }),
  dota2: (material) => new CM.Dota2Plugin(material),
  mtoon: (material) => new CM.MToonPlugin(material, { shadeColorFactor: B.Color3.Gray() }),
  toonHair: hair("toon"),
};

const lights = {
  sun: (stage) => stage.sun([1, 1, stage.scene.useRightHandedSystem ? 1 : -1]),
  point: ({ scene, camera }) =>
    Object.assign(new B.PointLight("point", camera.position.add(B.Vector3.One()), scene), { intensity: 30 }),
  spot: ({ scene }) =>
    Object.assign(new B.SpotLight("spot", new B.Vector3(0, 4, 0), B.Vector3.Down(), 1.5, 1, scene), { intensity: 30 }),
  sky: ({ scene }) => void new B.HemisphericLight("sky", B.Vector3.Up(), scene),
  environment: (stage) => void stage.environment(0.4, [0, 0.2, 0]),
  area(stage) {
    stage.scene._ltcTextures = { LTC1: stage.texture([[[255, 0, 0, 255]]]), LTC2: stage.texture([[[128]]]) };
    new B.RectAreaLight("panel", new B.Vector3(0, 0, 3), 2, 2, stage.scene);
  },
  clustered: (stage) =>
    void new B.ClusteredLightContainer("cluster", [Object.assign(lights.point(stage), { range: 20 })], stage.scene),
};

const filters = {
  plain: "NONE",
  poisson: "POISSONSAMPLING",
  exponential: "EXPONENTIALSHADOWMAP",
  pcf: "PCF",
  pcss: "PCSS",
};

const shapes = {
  still: (stage, material) => stage.sphere({ material, segments: 6 }),
  posed: (stage, material) => stage.bentCylinder({ material }),
  instances(stage, material) {
    const mesh = shapes.still(stage, material);
    mesh.createInstance("instance").position.x = 1.5;
    return mesh;
  },
  thin(stage, material) {
    const mesh = shapes.posed(stage, material);
    mesh.thinInstanceAdd([B.Matrix.Identity(), B.Matrix.Translation(1, 0, 0)]);
    return mesh;
  },
  bare(stage, material) {
    const mesh = Object.assign(B.CreateBox("cube", { size: 1.5 }, stage.scene), { material });
    mesh.removeVerticesData("normal");
    return mesh;
  },
};

const surfaces = {
  opaque() {},
  cutOut: (material) => (material.transparencyMode = B.Material.MATERIAL_ALPHATEST),
  blended: (material) => Object.assign(material, { transparencyMode: B.Material.MATERIAL_ALPHABLEND, alpha: 0.8 }),
  twoSided: (material) => Object.assign(material, { backFaceCulling: false, twoSidedLighting: true }),
  layered: (material) => (material.clearCoat.isEnabled = material.sheen.isEnabled = true),
};

const settings = {
  fog: ({ scene }) => Object.assign(scene, { fogMode: B.Scene.FOGMODE_EXP, fogDensity: 0.05 }),
  clip: ({ scene }) => (scene.clipPlane = new B.Plane(0, -1, 0, -0.7)),
  orthographic: (stage) => stage.orthographic(),
  frozen: (_, material) => material.freeze(),
  // Plain PBR draws nothing with it under an orthographic camera or a depth prepass.
  logDepth: ({ camera }, material) => (material.useLogarithmicDepth = !camera.orthoTop && !material.needDepthPrePass),
  rightHanded() {},
};

const passes = {
  none() {},
  ssao: ({ scene, camera }) => (new B.SSAO2RenderingPipeline("ssao", scene, 1, [camera]).samples = 2),
  geometryBuffer: ({ scene }) => [scene.enableGeometryBufferRenderer(), scene.enableDepthRenderer()],
  glow: ({ scene }) => new B.GlowLayer("glow", scene, { blurKernelSize: 4, mainTextureFixedSize: 32 }),
  peeling: ({ scene }) => (scene.useOrderIndependentTransparency = true),
  depthPrePass: (_, mesh) => (mesh.material.needDepthPrePass = true),
  mirror({ scene }, mesh) {
    const mirror = new B.MirrorTexture("mirror", 32, scene);
    scene.customRenderTargets.push(
      Object.assign(mirror, { mirrorPlane: new B.Plane(0, -1, 0, -1.2), renderList: [mesh] }),
    );
  },
};

/** Guide curves that fan out upward. */
export const tuft = [0, 1, 2, 3, 4, 5].map((turn) =>
  [0, 1, 2, 3].map((step) => [
    (0.1 + 0.2 * step) * Math.cos(turn),
    0.5 + 0.25 * step,
    (0.1 + 0.2 * step) * Math.sin(turn),
  ]),
);

function addExtra({ scene }, mesh, extra) {
  const groom = { strands: tuft, count: 60, skin: mesh.skeleton ? mesh : undefined };
  if (extra === "strands") CM.CreateHairStrands("hair", groom, scene);
  else if (extra === "cards") CM.CreateHairCards("hair", groom, scene);
  else if (extra === "fur") CM.CreateFur("coat", { source: mesh, shellCount: 8 }, scene);
  else if (extra === "creases") new CM.ToonOutlineRenderer(scene).addMesh(mesh, { creaseAngle: 0.7, albedoMix: 1 });
  else if (extra !== "none") new CM.ToonOutlineRenderer(scene).addMesh(mesh, { method: extra });
}

export function drawCombination(stage, combination) {
  const albedoTexture = Object.assign(
    stage.texture([
      [
        [250, 180, 120],
        [200, 220, 250, 200],
      ],
    ]),
    { hasAlpha: true },
  );
  // The emission keeps a picture from being blank only because no light reaches it.
  const material = stage.material([0.8, 0.8, 0.8], {
    albedoTexture,
    roughness: 0.5,
    emissiveColor: new B.Color3(0.02, 0.02, 0.02),
  });
  material.transparencyMode = B.Material.MATERIAL_OPAQUE;
  surfaces[combination.surface](material);
  const mesh = shapes[combination.shape](stage, material);

  const additionOptions = {
    MatcapPlugin: { texture: albedoTexture },
    EyePlugin: { irisCenter: new B.Vector2(0.5, 0.5), irisRadius: 0.2 },
  };
  (models[combination.model] ?? hair(combination.model))(material);
  for (const name of combination.additions) new CM[name](material, additionOptions[name]);
  addExtra(stage, mesh, combination.extra);

  const [caster] = combination.lights.flatMap((name) => lights[name](stage) ?? []);
  if (caster && combination.shadow === "cascaded" && caster.name === "sun") {
    new B.CascadedShadowGenerator(64, caster).addShadowCaster(Object.assign(mesh, { receiveShadows: true }));
  } else if (caster && filters[combination.shadow]) {
    stage.shadows(caster, { filter: B.ShadowGenerator[`FILTER_${filters[combination.shadow]}`], mapSize: 64 });
  }

  passes[combination.pass](stage, mesh);
  for (const name of combination.settings) settings[name](stage, material);
  // Babylon composes its peeled layers only onto the canvas.
  return combination.pass === "peeling" ? stage.capture() : stage.captureLinear({ half: true });
}
