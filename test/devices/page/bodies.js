// Runs in the test page: the meshes that actors are made of.
import { tuft } from "../../support/page/combination.js";

/** Has mipmaps, and alpha from clear to solid. */
export function checkers({ scene }) {
  const texel = (at) => [
    ...((at ^ (at >> 3)) & 2 ? [250, 170, 110] : [150, 190, 250]),
    [255, 0, 120, 255][(at >> 3) % 4],
  ];
  const bytes = Uint8Array.from(Array.from({ length: 64 }, (_, at) => texel(at)).flat());
  return B.RawTexture.CreateRGBATexture(bytes, 8, 8, scene);
}

const painted = (stage) => stage.material([1, 1, 1], { albedoTexture: checkers(stage), roughness: 0.5 });

function setEachVertex(mesh, kind, values) {
  mesh.setVerticesData(kind, Array(mesh.getTotalVertices()).fill(values).flat());
}

export const ball = (stage) => stage.sphere({ segments: 8, diameter: 2.4, material: painted(stage) });

export const sheer = (mode) => (stage) => {
  const mesh = ball(stage);
  mesh.material.albedoTexture.hasAlpha = true;
  Object.assign(mesh.material, { useAlphaFromAlbedoTexture: true, transparencyMode: B.Material[mode] });
  return mesh;
};

/** In fog, behind a clip plane and under an orthographic camera, which all read matrices that others do not. */
export function clipped(stage) {
  stage.orthographic(1.5);
  Object.assign(stage.scene, {
    clipPlane: new B.Plane(0, -1, 0, -0.7),
    fogMode: B.Scene.FOGMODE_EXP,
    fogDensity: 0.15,
  });
  return ball(stage);
}

/** Skinned and morphed. */
function limb(stage) {
  const mesh = stage.bentCylinder({ angle: 0.7, material: painted(stage) });
  // Where targets are attributes, Babylon gives a mesh those that it has at this call.
  mesh.morphTargetManager.synchronize();
  mesh.scaling.set(1.5, 1.2, 1.5);
  mesh.rotation.x = -0.4;
  return mesh;
}

export function instanced(mesh) {
  mesh.position.x = -0.5;
  mesh.createInstance("instance").position.x = 0.9;
  return mesh;
}

export const limbs = (stage) => instanced(limb(stage));

const extras = {
  tangents: (mesh) => setEachVertex(mesh, "tangent", [1, 0, 0, 1]),
  colours: (mesh) => setEachVertex(mesh, "color", [1, 0.8, 0.8, 1]),
  "eight weights"(mesh) {
    setEachVertex(mesh, "matricesIndicesExtra", [0, 0, 0, 0]);
    setEachVertex(mesh, "matricesWeightsExtra", [0, 0, 0, 0]);
    mesh.numBoneInfluencers = 8;
  },
  "a second UV set"(mesh, stage) {
    mesh.setVerticesData("uv2", mesh.getVerticesData("uv"));
    mesh.material.ambientTexture = Object.assign(stage.texture([[[255], [190]]]), { coordinatesIndex: 1 });
  },
  "an instance": instanced,
  /** As many glTF files are. Plain PBR needs it on WebGPU once there are over eight attributes. */
  "one buffer"(mesh, { engine }) {
    const kinds = mesh.getVerticesDataKinds().filter((kind) => kind !== "position");
    const parts = kinds.map((kind) => [mesh.getVerticesData(kind), mesh.getVertexBuffer(kind).getSize()]);
    const vertices = Array.from({ length: mesh.getTotalVertices() }, (_, at) =>
      parts.flatMap(([values, size]) => [...values.slice(at * size, (at + 1) * size)]),
    );
    const buffer = new B.Buffer(engine, Float32Array.from(vertices.flat()), false, vertices[0].length);
    let offset = 0;
    parts.forEach(([, size], at) => {
      mesh.setVerticesBuffer(
        new B.VertexBuffer(engine, buffer, kinds[at], { offset, size, takeBufferOwnership: true }),
      );
      offset += size;
    });
  },
};

/** A hard-edged, skinned mesh with a normal map and further attributes. */
export const laden = (names) => (stage) => {
  const mesh = limb(stage);
  mesh.morphTargetManager = null;
  mesh.material.bumpTexture = stage.texture([[[128, 128, 255], [150, 128, 250]]]); // prettier-ignore
  for (const name of names) extras[name](mesh, stage);
  return mesh;
};

/** A head with a face, eyes and hair, by the names of its materials. */
export function head(stage) {
  const root = new B.TransformNode("character", stage.scene);
  const part = (name, diameter, position) => {
    const material = Object.assign(painted(stage), { name });
    return Object.assign(stage.sphere({ segments: 6, diameter, position, material }), { name, parent: root });
  };
  part("Face", 1.5, [0, 0.3, 0]);
  part("Hair", 1.6, [0, 0.65, 0.25]);
  part("EyeIris", 0.5, [0.3, 0.3, -0.6]);
  const body = Object.assign(laden(["tangents"])(stage), { parent: root });
  body.position.y = -1;
  return root;
}

/** A knob for hair to grow from. */
export const scalp = (stage) =>
  stage.sphere({ segments: 4, diameter: 1, position: [0, -1, 0], material: painted(stage) });

export const guides = tuft.map((curve) => curve.map(([x, y, z]) => [1.6 * x, 2.6 * (y - 0.8), z]));
