export default [
  {
    name: "effects",
    needsAssets: true,
    options: { width: 1400, height: 320 },
    frames: [null],
    scene: async (stage) => {
      const { scene, camera } = stage;
      scene.clearColor = new B.Color4(0.35, 0.45, 0.55, 1);
      const { root, animationGroups } = await stage.load("characters/Mage.glb");
      stage.pose(
        animationGroups.find(({ name }) => name === "Idle"),
        0.3,
      );
      for (const mesh of root.getChildMeshes()) if (/Spellbook|2H/.test(mesh.name)) mesh.setEnabled(false);
      const sun = stage.sun([0.6, 1, 0.9], 2.5);
      new B.HemisphericLight("sky", B.Vector3.Up(), scene).intensity = 0.6;
      CM.ApplyLook(root, "anime");
      const cases = [
        {},
        { flash: 0.6 },
        { tint: new B.Color3(1, 0.25, 0.2) },
        { fade: 0.5 },
        { dissolve: 0.45, dissolveDirection: B.Vector3.Down() },
        { selectionColor: B.Color3.Yellow() },
        { occludedColor: new B.Color3(0.1, 0.4, 1) },
      ];
      cases.forEach((values, index) => {
        const copy = index ? root.clone("copy") : root;
        copy.position.x = (3 - index) * 2.5;
        CM.CharacterEffects.Get(copy).parameters.assign(values);
      });
      B.CreateGround("floor", { width: 24, height: 8 }, scene).material = stage.material([0.3, 0.35, 0.25]);
      const wall = B.CreateBox("wall", { width: 2.1, height: 1.3, depth: 0.2 }, scene);
      wall.material = stage.material([0.4, 0.3, 0.2]);
      wall.position.set(-7.2, 0.65, 1.3);
      stage.shadows(sun, { normalBias: 0.02 });
      camera.target = new B.Vector3(0, 1.2, 0);
      Object.assign(camera, { alpha: Math.PI / 2, beta: 1.3, radius: 30, fov: 0.14, minZ: 1 });
      return stage.capture();
    },
  },
];
