import { coverAlike } from "./compare.js";
import { inputs, options, prepare } from "./spheres.js";

const ink = (picture) => picture.count(([r, g, b]) => r < 30 && g < 30 && b > 200);

export default [
  {
    name: "outline",
    inputs,
    options,
    prepare,
    subjects: {
      "no outline": () => {},
      renderOutline: (_, { meshes }) => {
        const style = { renderOutline: true, outlineWidth: 0.02, outlineColor: B.Color3.Blue() };
        for (const mesh of meshes) Object.assign(mesh, style);
      },
      ToonOutlineRenderer: ({ scene }, { root }) =>
        new CM.ToonOutlineRenderer(scene).addMesh(root, { width: 0.02, units: "world", color: B.Color3.Blue() }),
    },
    check: ({ renderOutline: theirs, ToonOutlineRenderer: ours }) =>
      coverAlike([theirs, ours]) && Math.abs(ink(ours) / ink(theirs) - 1) < 0.1,
    ratios: (times) => {
      const added = (name) => times[name].frame - times["no outline"].frame;
      return [
        {
          name: "time added, ours / renderOutline",
          value: added("ToonOutlineRenderer") / added("renderOutline"),
          atMost: 0.5,
        },
      ];
    },
  },
];
