const creaseAngle = Math.PI / 4;
const byHand = { method: "edges", creaseAngle, width: 2.5, taper: 1, wobble: 0.6, widthVariation: 0.5 };

export default [
  {
    name: "lines",
    setup: `import { portrait } from "./test/support/page/portrait.js"; window.portrait = portrait;`,
    options: { width: 300, height: 340 },
    frames: [
      ...["hull", "edges", "screen"].map((method) => ({
        method,
        creaseAngle,
        hardEdgesOnly: true,
        materialBoundaries: true,
      })),
      { method: "facing" },
    ],
    scene: (stage, options) => {
      const { root, meshes, materials } = window.portrait(stage, { zoom: 1.5, height: 0.66 });
      for (const material of materials) new CM.ToonPlugin(material);
      const outlines = new CM.ToonOutlineRenderer(stage.scene);
      outlines.addMesh(root, { width: 1.5, ...options });
      outlines.removeMeshes(meshes.filter(({ name }) => name.startsWith("eyes")));
      return stage.capture();
    },
  },
  {
    name: "lines-inner",
    needsAssets: true,
    columns: 4,
    options: { size: 280 },
    frames: [
      { path: "outline/alien.glb", turn: 0.6, tilt: 0.3, zoom: 0.95 },
      { path: "fur/Fox.glb", turn: 2.3, tilt: 0.2, zoom: 1.15 },
    ].flatMap((view) =>
      [{}, { creaseAngle }, { creaseAngle, materialBoundaries: true }, byHand].map((options) => ({ ...view, options })),
    ),
    scene: async (stage, { path, options, ...view }) => {
      const { root, materials, animationGroups } = await stage.load(path);
      if (animationGroups.length) stage.pose(animationGroups.at(-1), 0.4);
      stage.scene.clearColor = new B.Color4(0.8, 0.85, 0.92, 1);
      stage.frame(root, view);
      stage.sun([Math.cos(stage.camera.alpha + 0.75), 0.8, Math.sin(stage.camera.alpha + 0.75)]);
      for (const material of materials) new CM.ToonPlugin(material);
      new CM.ToonOutlineRenderer(stage.scene).addMesh(root, { width: 1.5, ...options });
      return stage.capture();
    },
  },
];
