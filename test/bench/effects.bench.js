import { coverAlike } from "./compare.js";
import { options, prepare } from "./spheres.js";

const isLine = ([r, g, b]) => b > r + 30 && b > g + 30;

/** The mean place of the blue pixels, and their number. */
function lineOf(picture) {
  const sum = { x: 0, y: 0 };
  const count = picture.count((color, x, y) => isLine(color) && ((sum.x += x), (sum.y += y), true));
  return { count, x: sum.x / count, y: sum.y / count };
}

export default [
  {
    name: "effects",
    inputs: { small: { across: 10, segments: 8, size: 384 }, large: { across: 10, segments: 24, size: 1024 } },
    options,
    prepare,
    subjects: {
      "none selected": () => {},
      HighlightLayer: ({ scene }, { meshes }) =>
        new B.HighlightLayer("selection", scene).addMesh(meshes[44], B.Color3.Blue()),
      CharacterEffects: (_, { meshes }, { size }) => {
        // As wide as the layer's glow, which grows with the picture.
        const style = { selectionColor: B.Color3.Blue(), selectionWidth: size / 128 };
        meshes.map((mesh) => CM.CharacterEffects.Get(mesh))[44].parameters.assign(style);
      },
    },
    check: ({ HighlightLayer, CharacterEffects }) => {
      const [theirs, ours] = [HighlightLayer, CharacterEffects].map(lineOf);
      // A tenth of the spheres' spacing. The layer's blur shifts its line by a share of the picture.
      const isSamePlace = Math.hypot(theirs.x - ours.x, theirs.y - ours.y) < 0.01 * HighlightLayer.width;
      return coverAlike([HighlightLayer, CharacterEffects]) && Math.min(theirs.count, ours.count) > 50 && isSamePlace;
    },
    ratios: (times) => {
      const added = (name) => times[name].frame - times["none selected"].frame;
      return [
        {
          name: "time added, ours / HighlightLayer",
          value: added("CharacterEffects") / added("HighlightLayer"),
          atMost: 0.5,
        },
      ];
    },
  },
];
