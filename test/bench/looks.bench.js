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
];
