import { coverAlike } from "./compare.js";
import { inputs, options, prepare } from "./spheres.js";

export default [
  {
    name: "flat cel",
    inputs,
    options,
    prepare,
    setup: `import { threeSpheres } from "./test/bench/threeSphere.js"; window.threeSpheres = threeSpheres;`,
    subjects: {
      "unlit PBR": (_, { material }) => (material.unlit = true),
      "lit PBR": () => {},
      CellMaterial: ({ scene }, { meshes }) => {
        const cell = new B.CellMaterial("cell", scene);
        Object.assign(cell, { diffuseColor: new B.Color3(0.9, 0.66, 0.48), computeHighLevel: true });
        scene.lights[0].intensity = 1;
        for (const mesh of meshes) mesh.material = cell;
      },
      "three-vrm MToon (WebGL2)": (stage, { places }, { segments }) => window.threeSpheres(stage, places, segments),
      ToonPlugin: (_, { material }) => new CM.ToonPlugin(material),
      "ToonPlugin, disabled": (_, { material }) => new CM.ToonPlugin(material, { isEnabled: false }),
      "ToonPlugin and RimPlugin": (_, { material }) => [new CM.ToonPlugin(material), new CM.RimPlugin(material)],
    },
    check: coverAlike,
    ratios: (times) => [
      { name: "toon / unlit", value: times.ToonPlugin.frame / times["unlit PBR"].frame },
      { name: "disabled / lit PBR", value: times["ToonPlugin, disabled"].frame / times["lit PBR"].frame },
      ...["lit PBR", "CellMaterial", "three-vrm MToon (WebGL2)"].map((peer) => ({
        name: `${peer} / toon`,
        value: times[peer].frame / times.ToonPlugin.frame,
      })),
    ],
  },
];
