export default [
  {
    name: "matcap",
    setup: `import { portrait } from "./test/support/page/portrait.js"; window.portrait = portrait;`,
    options: { size: 240 },
    frames: [
      { picture: "chrome", blendMode: "mix" },
      { picture: "shade", blendMode: "multiply" },
      { picture: "gloss" },
      { picture: "rim", up: "light" },
    ],
    scene: (stage, { picture, ...options }) => {
      const paint = {
        chrome: (_, y) => (y > 0.1 ? [250 - 190 * y, 250 - 130 * y, 255] : [70 - 150 * y, 50 - 130 * y, 40 - 90 * y]),
        shade: (_, y) => [255, 215 + 40 * y, 190 + 65 * y],
        gloss: (x, y) => [230 * Math.exp(-30 * ((x + 0.35) ** 2 + (y - 0.45) ** 2))],
        rim: (x, y) => (Math.hypot(x, y + 0.4) > 1.12 ? [160, 230, 255] : [0]),
      }[picture];
      const steps = Array.from({ length: 128 }, (_, index) => index / 63.5 - 1);
      const rows = steps.map((down) => steps.map((x) => paint(x, -down)));
      const texture = stage.texture(rows, { gammaSpace: true });
      for (const material of window.portrait(stage).materials) {
        new CM.ToonPlugin(material);
        if (!material.name.startsWith("eyes")) new CM.MatcapPlugin(material, { texture, ...options });
      }
      return stage.capture();
    },
  },
];
