import { coverAlike } from "./compare.js";

const peer = "Babylon's scattering";

export default [
  {
    name: "skin",
    inputs: { small: { segments: 24, size: 256 }, large: { segments: 64, size: 640 } },
    options: ({ size }) => ({ size }),
    // A head of 18 cm that fills the view, under a sun with shadows and an environment.
    prepare: (stage, { segments }) => {
      const material = stage.material([0.6, 0.36, 0.27], { roughness: 0.5 });
      stage.sphere({ material, segments, diameter: 0.18 });
      Object.assign(stage.camera, { radius: 0.22, minZ: 0.01, maxZ: 20 });
      stage.environment(0.2, [0, 0.1, 0]);
      stage.shadows(stage.sun([1, 0.5, -1], 2.5), { bias: 0.01 });
      return { material };
    },
    subjects: {
      "lit PBR": () => {},
      [peer]: ({ scene }, { material }) => {
        scene.enableSubSurfaceForPrePass().metersPerUnit = 1;
        material.subSurface.scatteringDiffusionProfile = new B.Color3(0.75, 0.25, 0.2);
        material.subSurface.isScatteringEnabled = true;
      },
      SkinPlugin: (_, { material }) => new CM.SkinPlugin(material),
      "SkinPlugin with pores": (_, { material }) => new CM.SkinPlugin(material, { poreStrength: 0.5 }),
    },
    check: coverAlike,
    ratios: (times) => [
      { name: "skin / lit PBR", value: times.SkinPlugin.frame / times["lit PBR"].frame, atMost: 1.25 },
      { name: "with pores / lit PBR", value: times["SkinPlugin with pores"].frame / times["lit PBR"].frame },
      { name: `${peer} / skin`, value: times[peer].frame / times.SkinPlugin.frame, atLeast: 2 },
    ],
  },
];
