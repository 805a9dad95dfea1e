// Writes small avatars and clips for the VRM tests, and rewrites real ones.
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { image } from "./mtoonFiles.js";

export function packGlb(json, binary) {
  const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  const [text, data] = [padded(Buffer.from(JSON.stringify(json)), 32), padded(binary, 0)];
  const header = words(0x46546c67, 2, 28 + text.length + data.length, text.length, 0x4e4f534a);
  return new Uint8Array(Buffer.concat([header, text, words(data.length, 0x004e4942), data]));
}

/** @param edit changes the file's JSON */
export function editGlb(bytes, edit) {
  const file = Buffer.from(bytes);
  const end = 20 + file.readUInt32LE(12);
  const json = JSON.parse(file.subarray(20, end).toString());
  edit(json);
  return packGlb(json, file.subarray(end + 8));
}

const arm = (side, x) => [
  [`${side}UpperArm`, "chest", [0.2 * x, 1.4, 0]],
  [`${side}LowerArm`, `${side}UpperArm`, [0.45 * x, 1.4, 0]],
  [`${side}Hand`, `${side}LowerArm`, [0.7 * x, 1.4, 0]],
  [`${side}UpperLeg`, "hips", [0.1 * x, 0.95, 0]],
  [`${side}LowerLeg`, `${side}UpperLeg`, [0.1 * x, 0.5, 0]],
  [`${side}Foot`, `${side}LowerLeg`, [0.1 * x, 0.1, 0]],
  [`${side}Toes`, `${side}Foot`, [0.1 * x, 0, 0.1]],
  [`${side}Eye`, "head", [0.03 * x, 1.66, 0.06]],
];

/** Each bone's name, parent and place, facing +z. */
export const body = [
  ["hips", null, [0, 1, 0]],
  ["spine", "hips", [0, 1.1, 0]],
  ["chest", "spine", [0, 1.25, 0]],
  ["neck", "chest", [0, 1.5, 0]],
  ["head", "neck", [0, 1.6, 0]],
  ...arm("left", 1),
  ...arm("right", -1),
];

/** Collects accessors, and nodes from their places in the model. */
function builder(bones, isTwisted) {
  const json = { asset: { version: "2.0" }, accessors: [], bufferViews: [], scenes: [{ nodes: [0] }], scene: 0 };
  const parts = [];
  function accessor(numbers, type, Type = Float32Array) {
    const size = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 }[type];
    const bytes = Buffer.from(Type.from(numbers).buffer);
    const byteOffset = parts.reduce((sum, part) => sum + part.length, 0);
    parts.push(bytes, Buffer.alloc(-bytes.length & 3));
    const bufferView = json.bufferViews.push({ buffer: 0, byteOffset, byteLength: bytes.length }) - 1;
    const [min, max] = [Math.min, Math.max].map((pick) =>
      [...Array(size).keys()].map((axis) => pick(...numbers.filter((_, at) => at % size === axis))),
    );
    const componentType = Type === Float32Array ? 5126 : 5123;
    return json.accessors.push({ bufferView, type, componentType, count: numbers.length / size, min, max }) - 1;
  }
  const index = Object.fromEntries(bones.map(([name], at) => [name, at]));
  const worlds = bones.map(([, , place], at) => {
    const turn = isTwisted ? Quaternion.FromEulerAngles(at + 1, 2 * at, 0.7 * at) : Quaternion.Identity();
    return Matrix.Compose(Vector3.One(), turn, Vector3.FromArray(place));
  });
  json.nodes = bones.map(([name, parent], at) => {
    const [rotation, translation] = [new Quaternion(), new Vector3()];
    worlds[at]
      .multiply(Matrix.Invert(worlds[index[parent]] ?? Matrix.Identity()))
      .decompose(null, rotation, translation);
    const children = bones.flatMap(([, above], child) => (above === name ? child : []));
    return { name, children, rotation: rotation.normalize().asArray(), translation: translation.asArray() };
  });
  const pack = () => {
    const binary = Buffer.concat(parts);
    return packGlb({ ...json, buffers: [{ byteLength: binary.length }] }, binary);
  };
  return { json, accessor, index, worlds, pack };
}

/**
 * An avatar with a small skinned square on each bone, in two primitives that each have `morphs` targets. Target n moves
 * the head's square by n + 1 mm along x. Its nodes `hair0` and so on hang from the head in rows of five.
 * @param edit gets the JSON, the avatar's extension, and the nodes' indices by name
 * @param version 0 faces -z; 1 faces +z, and its bones rest in arbitrary rotations
 */
export function avatarFile(edit = () => {}, { version = 1, morphs = 3, hairs = 3, hasTextures = false } = {}) {
  const hair = [...Array(hairs).keys()].map((at) => {
    const turn = Math.PI + 0.4 * Math.floor(at / 5);
    const place = [0.14 * Math.sin(turn), 1.7 - 0.1 * (at % 5), 0.14 * Math.cos(turn)];
    return [`hair${at}`, at % 5 ? `hair${at - 1}` : "head", place];
  });
  const facing = version ? 1 : -1;
  const bones = [...body, ...hair].map(([name, parent, [x, y, z]]) => [name, parent, [facing * x, y, facing * z]]);
  const { json, accessor, index, worlds, pack } = builder(bones, version);

  const corners = [[-1, -1], [1, -1], [-1, 1], [1, 1]]; // prettier-ignore
  const each = (make) => bones.flatMap(([, , place], bone) => corners.flatMap((corner) => make(bone, corner, place)));
  const attributes = {
    POSITION: accessor(each((_, [u, v], [x, y, z]) => [x + 0.05 * facing * u, y + 0.05 * v, z]), "VEC3"), // prettier-ignore
    NORMAL: accessor(each(() => [0, 0, facing]), "VEC3"), // prettier-ignore
    TEXCOORD_0: accessor(each((_, [u, v]) => [(1 + u) / 2, (1 - v) / 2]), "VEC2"), // prettier-ignore
    JOINTS_0: accessor(each((bone) => [bone, 0, 0, 0]), "VEC4", Uint16Array), // prettier-ignore
    WEIGHTS_0: accessor(each(() => [1, 0, 0, 0]), "VEC4"), // prettier-ignore
  };
  const targets = [...Array(morphs).keys()].map((target) => {
    const moves = each((bone) => [bone === index.head ? (target + 1) / 1000 : 0, 0, 0]);
    return { POSITION: accessor(moves, "VEC3") };
  });
  // The first primitive has the trunk and the head, the second all else.
  const primitives = [0, 1].map((material) => {
    const squares = [...bones.keys()].filter((bone) => bone > index.head === !!material);
    const indices = squares.flatMap((bone) => [0, 1, 2, 2, 1, 3].map((corner) => 4 * bone + corner));
    return { attributes, targets, material, indices: accessor(indices, "SCALAR", Uint16Array) };
  });
  const inverseBindMatrices = accessor(worlds.flatMap((world) => [...Matrix.Invert(world).m]), "MAT4"); // prettier-ignore
  index.body = json.nodes.push({ name: "body", mesh: 0, skin: 0 }) - 1;
  json.scenes[0].nodes.push(index.body);
  const map = hasTextures ? { index: 0 } : undefined;
  const outline = { outlineWidthMode: "worldCoordinates", outlineWidthFactor: 0.005 };
  const shading = { specVersion: "1.0", shadeColorFactor: [0.2, 0.2, 0.2], shadingShiftTexture: map, ...outline };
  Object.assign(json, {
    meshes: [{ primitives }],
    skins: [{ joints: [...bones.keys()], inverseBindMatrices }],
    materials: ["Skin", "Cloth"].map((name) => ({
      name,
      pbrMetallicRoughness: { baseColorFactor: [0.8, 0.6, 0.4, 1], baseColorTexture: map },
      extensions: { VRMC_materials_mtoon: { ...shading, matcapTexture: map, matcapFactor: [0, 0, 0] } },
    })),
    ...(hasTextures && { images: [{ uri: image((u) => [255 * (u < 0.5), 0, 255 * (u > 0.5)], 8) }] }),
    ...(hasTextures && { textures: [{ source: 0 }] }),
  });

  const roles = body.map(([bone]) => ({ bone, node: index[bone] }));
  const vrm = version
    ? {
        specVersion: "1.0",
        meta: { name: "Squares", authors: ["Test"], licenseUrl: "https://vrm.dev/licenses/1.0/" },
        humanoid: { humanBones: Object.fromEntries(roles.map(({ bone, node }) => [bone, { node }])) },
      }
    : { meta: { title: "Squares", author: "Test" }, humanoid: { humanBones: roles } };
  const name = version ? "VRMC_vrm" : "VRM";
  json.extensions = { [name]: vrm };
  json.extensionsRequired = [name];
  edit(json, vrm, index);
  json.extensionsUsed = ["VRMC_materials_mtoon", "VRMC_node_constraint", ...Object.keys(json.extensions)];
  return pack();
}

/** Swings every row of an avatar's hair. */
export function addSprings(json, index, { joint = {}, spring = {}, colliders = [] } = {}) {
  const hairs = Object.keys(index).filter((name) => name.startsWith("hair"));
  const rows = hairs.flatMap((_, at) => (at % 5 ? [] : [hairs.slice(at, at + 5)]));
  json.extensions.VRMC_springBone = {
    specVersion: "1.0",
    colliders,
    colliderGroups: [{ colliders: [...colliders.keys()] }],
    springs: rows.map((row) => ({
      joints: row.map((name) => ({ node: index[name], dragForce: 0.4, ...joint })),
      colliderGroups: [0],
      ...spring,
    })),
  };
}

/**
 * A .vrma of one second, on a rig of half the avatar's size with an `upperChest`.
 * @param tracks [node's name, "rotation" or "translation", the values at even times]. `happy` and `gaze` are nodes too.
 */
export function clipFile(tracks, edit = () => {}) {
  const trunk = [...body, ["upperChest", "chest", [0, 1.3, 0]]].map(([name, parent, place]) => {
    return [name, parent === "chest" && name !== "upperChest" ? "upperChest" : parent, place.map((x) => x / 2)];
  });
  const { json, accessor, index, pack } = builder([...trunk, ["happy", null, [0, 0, 0]], ["gaze", null, [0, 0, 0]]]);
  json.scenes[0].nodes.push(index.happy, index.gaze);
  const channels = tracks.map(([name, path], sampler) => ({ sampler, target: { node: index[name], path } }));
  const samplers = tracks.map(([, path, values]) => ({
    input: accessor(values.map((_, at) => at / (values.length - 1)), "SCALAR"), // prettier-ignore
    output: accessor(values.flat(), path === "rotation" ? "VEC4" : "VEC3"),
  }));
  const extension = {
    specVersion: "1.0",
    humanoid: { humanBones: Object.fromEntries(trunk.map(([name]) => [name, { node: index[name] }])) },
    expressions: { preset: { happy: { node: index.happy } } },
    lookAt: { node: index.gaze },
  };
  Object.assign(json, { animations: [{ channels, samplers }], extensions: { VRMC_vrm_animation: extension } });
  json.extensionsUsed = ["VRMC_vrm_animation"];
  edit(json, extension);
  return pack();
}
