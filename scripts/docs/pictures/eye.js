export default [
  {
    name: "eye",
    needsAssets: true,
    options: { size: 200 },
    frames: [{ turn: 0.7, isEnabled: false }, { turn: 0.7 }, { pupilScale: 0.5 }, { pupilScale: 1.8 }],
    scene: async (stage, { turn = 0, ...options }) => {
      const { materials } = await stage.load("eye/eyes.glb");
      stage.scene.clearColor = new B.Color4(0.8, 0.85, 0.92, 1);
      stage.camera.target = new B.Vector3(-0.031, 1.5755, 0.137);
      Object.assign(stage.camera, {
        alpha: Math.PI / 2 + turn,
        beta: Math.PI / 2,
        radius: 0.06,
        minZ: 0.01,
        fov: 0.45,
      });
      stage.sun([-0.8, 0.6, 1], 4);
      new B.HemisphericLight("sky", B.Vector3.Up(), stage.scene);
      materials[0].metallicF0Factor = 0;
      new CM.EyePlugin(materials[0], options);
      return stage.capture();
    },
  },
];
