// Costs that must grow no faster than the scene does.
import { coverAlike } from "./compare.js";

/** Small balls on a grid that fills the view, however many they are. */
const setup = `window.ballsOn = (stage, count) => {
  stage.orthographic(1);
  const material = stage.material([0.8, 0.4, 0.2], { unlit: true });
  const side = Math.ceil(Math.sqrt(count));
  const at = (index) => (2 * index + 1) / side - 1;
  return Array.from({ length: count }, (_, index) =>
    stage.sphere({ material, segments: 2, diameter: 1.4 / side, position: [at(index % side), at(Math.floor(index / side)), 0] }),
  );
};`;

export default [
  {
    name: "one more outline",
    inputs: { small: 400, large: 4000 },
    options: { size: 256, warmUpFrames: 5 },
    setup,
    prepare: async (stage, count) => {
      const meshes = window.ballsOn(stage, count);
      const renderer = new CM.ToonOutlineRenderer(stage.scene);
      for (const mesh of meshes) renderer.addMesh(mesh, { width: 1 });
      await stage.settle();
      return { meshes, renderer };
    },
    subjects: {
      quiet: () => {},
      "one added a frame": (stage, { meshes: [mesh], renderer }) => ({
        canvas: stage.engine.getRenderingCanvas(),
        finish: () => stage.finish(),
        render() {
          renderer.removeMesh(mesh);
          renderer.addMesh(mesh, { width: 1 });
          stage.render();
        },
      }),
    },
    check: coverAlike,
    ratios: (times) => [
      {
        name: "JavaScript, with / without",
        value: times["one added a frame"].script / times.quiet.script,
        atMost: 1.2,
      },
    ],
  },
  {
    name: "fur on many meshes",
    inputs: { large: 2000 },
    options: { size: 128 },
    setup,
    prepare: (stage, count) => {
      const meshes = window.ballsOn(stage, count);
      // The noise is made once, and is no part of what grows.
      CM.CreateFur("first", { source: meshes[0] }).dispose();
      // Only the building is timed here.
      for (const mesh of meshes.slice(100)) mesh.isVisible = false;
      return meshes;
    },
    subjects: {
      "a tenth": (_, meshes) =>
        meshes.slice(0, meshes.length / 10).forEach((source) => CM.CreateFur("coat", { source })),
      all: (_, meshes) => meshes.forEach((source) => CM.CreateFur("coat", { source })),
    },
    check: coverAlike,
    ratios: (times) => [{ name: "set-up, all / a tenth", value: times.all.setUp / times["a tenth"].setUp, atMost: 12 }],
  },
];
