import { coverAlike } from "./compare.js";

const ink = (picture) => picture.count(([r, g, b]) => r < 100 && g < 100 && b > 150);

/** Runs in the page: a closed can whose wall has about this many triangles, with two rims to find. */
const can = (stage, { triangles }) => {
  stage.scene.clearColor = new B.Color4(0.3, 0.3, 0.3, 1);
  const side = Math.round(Math.sqrt(triangles / 2));
  const mesh = B.CreateCylinder("can", { height: 1.6, diameter: 1.6, tessellation: side, subdivisions: side });
  mesh.material = stage.material([0.8, 0.4, 0.2], { unlit: true });
  mesh.rotation.x = -0.6;
  return mesh;
};

export default [
  {
    name: "edge extraction",
    inputs: { small: { triangles: 50_000 }, large: { triangles: 500_000 } },
    options: { size: 128 },
    prepare: can,
    subjects: {
      enableEdgesRendering: (_, mesh) => {
        mesh.enableEdgesRendering(Math.cos(Math.PI / 4));
        Object.assign(mesh, { edgesWidth: 12, edgesColor: new B.Color4(0, 0, 1, 1) });
      },
      CreateEdgeLines: (_, source) =>
        void (CM.CreateEdgeLines("lines", { source }).material.albedoColor = B.Color3.Blue()),
      "edges and creases": ({ scene }, mesh) =>
        new CM.ToonOutlineRenderer(scene).addMesh(mesh, {
          method: "edges",
          creaseAngle: Math.PI / 4,
          width: 1,
          color: B.Color3.Blue(),
        }),
      "hull and creases": ({ scene }, mesh) =>
        new CM.ToonOutlineRenderer(scene).addMesh(mesh, { creaseAngle: Math.PI / 4, width: 1, color: B.Color3.Blue() }),
    },
    check: (pictures) => coverAlike(pictures, 0.1) && Object.values(pictures).every((picture) => ink(picture) > 50),
    ratios: ({ enableEdgesRendering, ...ours }) =>
      Object.entries(ours).flatMap(([name, { setUp }]) => [
        { name: `enableEdgesRendering / ${name}`, value: enableEdgesRendering.setUp / setUp, atLeast: 2 },
        { name: `${name}, seconds`, value: setUp / 1000, atMost: 1 },
      ]),
  },
  {
    name: "line methods",
    inputs: { small: { size: 256 }, large: { size: 810 } },
    options: ({ size }) => ({ size }),
    setup: `import { CreateDemoCharacter } from "./playground/models/character/index.ts"; window.CreateDemoCharacter = CreateDemoCharacter;`,
    prepare: (stage) => {
      stage.scene.clearColor = new B.Color4(0.8, 0.85, 0.92, 1);
      const { root, meshes, animationGroups } = window.CreateDemoCharacter(stage.scene);
      stage.pose(animationGroups[1], 0.3);
      stage.frame(root);
      stage.sun([1, 1, -1]);
      for (const material of new Set(meshes.map((mesh) => mesh.material))) new CM.ToonPlugin(material);
      return (options) => new CM.ToonOutlineRenderer(stage.scene).addMesh(root, { color: B.Color3.Blue(), ...options });
    },
    subjects: {
      "no lines": () => {},
      facing: (_, add) => add({ method: "facing" }),
      hull: (_, add) => add(),
      "hull, hard creases": (_, add) => add({ creaseAngle: Math.PI / 4, hardEdgesOnly: true }),
      "hull, creases": (_, add) => add({ creaseAngle: Math.PI / 4 }),
      "edges, creases": (_, add) => add({ method: "edges", creaseAngle: Math.PI / 4 }),
      "screen, creases": (_, add) => add({ method: "screen", creaseAngle: Math.PI / 4 }),
    },
    check: ({ "no lines": bare, ...lined }) => Object.values(lined).every((picture) => ink(picture) > ink(bare) + 200),
    ratios: ({ "no lines": bare, ...lined }) =>
      Object.entries(lined).map(([name, { frame }]) => ({ name: `${name} / no lines`, value: frame / bare.frame })),
  },
];
