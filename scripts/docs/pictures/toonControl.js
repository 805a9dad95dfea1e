export default [
  {
    name: "toon-lines",
    options: { size: 200 },
    frames: [1.1, 0.4, 0.1],
    scene: (stage, half) => {
      stage.scene.clearColor = new B.Color4(0.8, 0.85, 0.92, 1);
      stage.orthographic(half);
      stage.sun([1, 0.6, -0.6]);
      const mesh = stage.sphere({ material: stage.material([0.9, 0.45, 0.2]) });
      mesh.rotation.set(0.1, 0.1, 0.5);
      const texels = Array.from({ length: 16 }, (_, y) => Array.from({ length: 16 }, (_, x) => [x && y ? 255 : 70]));
      const lineTexture = Object.assign(stage.texture(texels), { uScale: 8, vScale: 4, wrapU: 1, wrapV: 1 });
      new CM.ToonPlugin(mesh.material, { lineTexture });
      return stage.capture();
    },
  },
  {
    name: "rim-width",
    setup: `import { portrait } from "./test/support/page/portrait.js"; window.portrait = portrait;`,
    options: { size: 300 },
    frames: [{}, { width: 4 }, { width: 4, side: "lit", softness: 0 }],
    scene: (stage, options) => {
      for (const material of window.portrait(stage).materials) {
        new CM.ToonPlugin(material);
        new CM.RimPlugin(material, options);
      }
      stage.scene.clearColor = new B.Color4(0.15, 0.17, 0.24, 1);
      return stage.capture();
    },
  },
];
