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
        chrome: (x, y) => {
          const sky = Math.max(y + 0.15 * x * x + 0.2, 0);
          return sky ? [245 - 150 * sky, 250 - 105 * sky, 255 - 30 * sky] : [20 - 130 * y, 30 - 140 * y, 50 - 160 * y];
        },
        shade: (x, y) => [40, 110, 80].map((depth) => 255 - depth * Math.min((x - 0.2) ** 2 + (y - 0.3) ** 2, 1)),
        gloss: (x, y) => [230 * Math.exp(-30 * ((x + 0.35) ** 2 + (y - 0.45) ** 2))],
        rim: (x, y) => (Math.hypot(x, y + 0.4) > 1.12 ? [160, 230, 255] : [0]),
      }[picture];
      const steps = Array.from({ length: 128 }, (_, index) => index / 63.5 - 1);
      const rows = steps.map((down) => steps.map((x) => paint(x, -down)));
      const texture = stage.texture(rows, { gammaSpace: true });
      for (const material of window.portrait(stage).materials) {
        new CM.ToonPlugin(material);
        if (!(picture === "chrome" ? /eyes|face|skin/ : /eyes/).test(material.name))
          new CM.MatcapPlugin(material, { texture, ...options });
      }
      return stage.capture();
    },
  },
];
