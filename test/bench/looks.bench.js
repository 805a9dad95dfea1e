import { coverAlike } from "./compare.js";

const names = ["anime", "comic", "painterly", "hero"];
const peer = "lit PBR with renderOutline";

export default [
  {
    name: "looks",
    inputs: { small: { size: 384, zoom: 1.05, height: 0.5 }, large: { size: 1216, zoom: 2.2, height: 0.76 } },
    options: ({ size }) => ({ size }),
    setup: `import { CreateDemoCharacter } from "./playground/models/character/index.ts"; window.CreateDemoCharacter = CreateDemoCharacter;`,
    prepare: (stage, { zoom, height }) => {
      stage.scene.clearColor = new B.Color4(0.3, 0.3, 0.3, 1);
      const character = window.CreateDemoCharacter(stage.scene);
      stage.frame(character.root, { turn: 0.2, zoom, height });
      stage.sun([0.9, 0.55, -0.7], 2.4);
      new B.HemisphericLight("sky", B.Vector3.Up(), stage.scene).intensity = 0.45;
      return character;
    },
    subjects: {
      [peer]: (_, { meshes }) => {
        // The same meshes as the looks outline.
        const style = { renderOutline: true, outlineWidth: 0.003, outlineColor: B.Color3.Black() };
        for (const mesh of meshes) if (!mesh.name.startsWith("eyes")) Object.assign(mesh, style);
      },
      ...Object.fromEntries(names.map((name) => [name, `(_, { root }) => CM.ApplyLook(root, "${name}")`])),
    },
    // The other looks have lines of another weight.
    check: (pictures) => coverAlike([pictures[peer], pictures.anime]) && coverAlike(pictures, 0.15),
    ratios: (times) =>
      names.map((name) => ({
        name: `${name} / ${peer}`,
        value: times[name].frame / times[peer].frame,
        atMost: name === "anime" ? 1 : undefined,
      })),
  },
  {
    name: "applying a look",
    inputs: { "50 and 500 materials": {} },
    options: { size: 64 },
    // The same area is covered either way. Names such as "body" make a look search for a face.
    setup: `window.applyToMany = (stage, count) => {
      stage.orthographic(1);
      stage.sun([0, 0, -1]);
      const root = new B.TransformNode("root", stage.scene);
      for (let index = 0; index < count; index++) {
        const mesh = B.CreatePlane("strip", { width: 2 / count, height: 2 }, stage.scene);
        Object.assign(mesh, { parent: root, material: stage.material([0.8, 0.3, 0.2], { name: "body" + index }) });
        mesh.position.x = (2 * index + 1) / count - 1;
      }
      CM.ApplyLook(root, "anime", { outline: null });
    };`,
    prepare: () => {},
    subjects: Object.fromEntries([50, 500].map((count) => [count, `(stage) => applyToMany(stage, ${count})`])),
    check: (pictures) => pictures[50].differences(pictures[500], 8) < 64,
    ratios: (times) => [{ name: "set-up, 500 / 50", value: times[500].setUp / times[50].setUp, atMost: 15 }],
  },
];
