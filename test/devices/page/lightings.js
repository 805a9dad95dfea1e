// Runs in the test page: the lights and passes under which actors are drawn.
const vector = (x, y, z) => new B.Vector3(x, y, z);
const shine = (light, intensity, color) => Object.assign(light, { intensity, diffuse: B.Color3.FromArray(color) });

/** Every mesh casts and receives, those made later too. One that the camera does not see shades part of the actor. */
function castShadows(stage, generator) {
  const { scene } = stage;
  const blocker = B.CreateBox("blocker", { size: 0.5 }, scene);
  blocker.position = generator
    .getLight()
    .direction.scale(-2.5)
    .add(vector(0, -0.3, 0));
  blocker.layerMask = 0;
  Object.assign(generator, { usePercentageCloserFiltering: true, bias: 0.02 });
  const enlist = () => {
    for (const mesh of scene.meshes.filter((mesh) => mesh.getTotalVertices())) {
      if (!mesh.isAnInstance) mesh.receiveShadows = true;
      generator.addShadowCaster(mesh, false);
    }
  };
  enlist();
  scene.onBeforeRenderObservable.add(enlist);
}

/** Dim enough that no light hides another in white. */
function daylight(stage) {
  stage.environment(0.1, [0, 0.05, 0.03]);
  return stage.sun([1, 0.6, -1], 1.4);
}

const cascades = (stage) =>
  castShadows(stage, Object.assign(new B.CascadedShadowGenerator(256, daylight(stage)), { shadowMaxZ: 8 }));

function everyLight(stage) {
  const { scene } = stage;
  cascades(stage);
  shine(new B.PointLight("point", vector(-2, 1, -2), scene), 4, [1, 0.1, 0.1]);
  shine(new B.SpotLight("spot", vector(0, -3, -2), vector(0, 3, 2), 1, 1, scene), 8, [0.1, 1, 0.1]);
  shine(new B.HemisphericLight("sky", vector(0, 1, 0), scene), 0.15, [1, 1, 0.3]);
  // Babylon would fetch these tables. The first is the identity, under which a highlight is as wide as diffuse light.
  scene._ltcTextures = { LTC1: stage.texture([[[255, 0, 0, 255]]]), LTC2: stage.texture([[[128]]]) };
  const panel = shine(new B.RectAreaLight("panel", vector(0, 0, 0), 2, 2, scene), 1.5, [1, 0.2, 1]);
  panel.parent = Object.assign(new B.TransformNode("stand", scene), { position: vector(1, -1, -3) });
  panel.parent.rotation.y = Math.PI;
  const lamp = Object.assign(shine(new B.PointLight("lamp", vector(-2, -1, -2), scene), 5, [0.1, 0.1, 1]), {
    range: 20,
  });
  // Where floats do not blend, Babylon has no clusters, and an application leaves its lamps in the scene.
  if (B.ClusteredLightContainer.IsLightSupported(lamp)) new B.ClusteredLightContainer("cluster", [lamp], scene);
  scene.onBeforeRenderObservable.add(() => {
    for (const material of scene.materials) material.maxSimultaneousLights = 6;
  });
}

export const lightings = {
  "a sun": (stage) =>
    castShadows(stage, new B.ShadowGenerator(256, Object.assign(daylight(stage), { shadowMinZ: 5, shadowMaxZ: 14 }))),
  "every light": everyLight,
  "cascades and SSAO"(stage) {
    cascades(stage);
    Object.assign(new B.SSAO2RenderingPipeline("ssao", stage.scene, 1, [stage.camera]), { samples: 4, radius: 0.2 });
  },
};
