import { coverAlike } from "./compare.js";

const setup = `import * as groom from "./test/bench/groomPage.js"; Object.assign(window, groom);`;

/** Shakes a head at 60 frames a second, give or take a millisecond. Without `options` the hair is a helmet. */
const shaken = (stage, strands, growth, options) => {
  const hair = CM.CreateHairStrands("hair", { strands, ...growth }, stage.scene);
  const motion = options && Object.assign(new CM.HairMotion(hair, options), { autoUpdate: false });
  let time = 0;
  stage.scene.onBeforeRenderObservable.add(() => {
    const seconds = 1 / 60 + 0.001 * Math.sin(100 * time);
    time += seconds;
    hair.rotation.y = 0.6 * Math.sin(6 * time);
    motion?.update(seconds);
  });
};

export default [
  {
    name: "moving strands",
    // WebGPU's default limit on a buffer holds no more than the larger.
    inputs: { small: { count: 1e5, width: 0.0003 }, large: { count: 9e5, width: 0.00003 } },
    setup: `${setup} window.shaken = ${shaken};`,
    prepare: (stage) => window.bobScene(stage, 1000),
    subjects: {
      still: (stage, strands, growth) => window.shaken(stage, strands, growth),
      moving: (stage, strands, growth) => window.shaken(stage, strands, growth, {}),
    },
    check: (pictures) => coverAlike(pictures, 0.15),
    ratios: ({ still, moving }) => [
      { name: "moving / still, to draw", value: moving.frame / still.frame, atMost: 1.15 },
    ],
  },
  {
    name: "simulating guides",
    inputs: { small: 500, large: 5000 },
    options: { size: 32, warmUpFrames: 120 },
    setup: `${setup} window.shaken = ${shaken};`,
    prepare: (stage, count) => window.bobScene(stage, count),
    subjects: {
      still: (stage, strands, count) => window.shaken(stage, strands, { count }),
      moving: (stage, strands, count) => window.shaken(stage, strands, { count }, { guideCount: count }),
    },
    check: (pictures) => coverAlike(pictures, 0.2),
    ratios: ({ still, moving }) => [{ name: "added milliseconds of script", value: moving.script - still.script }],
  },
];
