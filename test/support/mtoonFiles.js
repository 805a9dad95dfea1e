// Writes small glTF and VRM files for the MToon tests.
import { PNG } from "pngjs";

/** A PNG from `paint(u, v)`, which gives [r, g, b, a?] bytes at each texel's centre, with v running down. */
export function image(paint, width = 1, height = width) {
  const png = new PNG({ width, height });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [r, g, b, a = 255] = paint((x + 0.5) / width, (y + 0.5) / height);
      png.data.set([r, g, b, a].map(Math.round), 4 * (y * width + x));
    }
  }
  return `data:image/png;base64,${PNG.sync.write(png).toString("base64")}`;
}

/** A grid of `place(u, v)`, which gives a position and a normal. Seen from the front, u runs right and v down. */
export function surface(place, columns = 1, rows = columns) {
  const shape = { POSITION: [], NORMAL: [], TEXCOORD_0: [], indices: [] };
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [position, normal] = place(column / columns, row / rows);
      shape.POSITION.push(...position);
      shape.NORMAL.push(...normal);
      shape.TEXCOORD_0.push(column / columns, row / rows);
      const here = row * (columns + 1) + column;
      const below = here + columns + 1;
      if (row < rows && column < columns) shape.indices.push(here, below, here + 1, here + 1, below, below + 1);
    }
  }
  return shape;
}

/** A square that faces +z. */
export const quad = (half = 1, [x, y, z] = [0, 0, 0]) =>
  surface((u, v) => [
    [x + half * (2 * u - 1), y + half * (1 - 2 * v), z],
    [0, 0, 1],
  ]);

/** A sphere, or the part between two longitudes from +z and two latitudes, from the top. */
export function ball(radius = 1, center = [0, 0, 0], [left, right] = [-Math.PI, Math.PI], span) {
  const [top, bottom] = span ?? [Math.PI / 2, -Math.PI / 2];
  const place = (u, v) => {
    const [turn, rise] = [left + (right - left) * u, top + (bottom - top) * v];
    const normal = [Math.sin(turn) * Math.cos(rise), Math.sin(rise), Math.cos(turn) * Math.cos(rise)];
    return [normal.map((value, axis) => center[axis] + radius * value), normal];
  };
  return surface(place, 48, 24);
}

/** A glTF material with MToon 1.0 over its unlit fallback. */
export const mtoon = (properties = {}, { color = [1, 1, 1, 1], texture, ...core } = {}) => ({
  name: "Skin",
  pbrMetallicRoughness: { baseColorFactor: color, baseColorTexture: texture },
  ...core,
  extensions: { KHR_materials_unlit: {}, VRMC_materials_mtoon: { specVersion: "1.0", ...properties } },
});

/** What `gltf` takes for a material of VRM 0.x. */
export const vrm0 = ({ floats = {}, vectors = {}, textures = {}, name = "Skin", ...rest } = {}) => ({
  name,
  shader: "VRM/MToon",
  renderQueue: -1,
  floatProperties: floats,
  vectorProperties: vectors,
  textureProperties: textures,
  ...rest,
});

const types = { POSITION: "VEC3", NORMAL: "VEC3", COLOR_0: "VEC3", TEXCOORD_0: "VEC2", TEXCOORD_1: "VEC2" };

/** A self-contained glTF with one node for each [shape, material]. Texture i shows image i. */
export function gltf(parts, images = []) {
  const json = { asset: { version: "2.0" }, accessors: [], bufferViews: [], buffers: [] };
  const store = (array, type) => {
    const size = type === "SCALAR" ? 1 : +type.at(-1);
    const extreme = (pick) => [0, 1, 2].map((axis) => pick(...array.filter((_, index) => index % 3 === axis)));
    const uri = `data:application/octet-stream;base64,${Buffer.from(array.buffer).toString("base64")}`;
    const buffer = json.buffers.push({ uri, byteLength: array.byteLength }) - 1;
    json.bufferViews.push({ buffer, byteLength: array.byteLength });
    const bounds = size === 3 && { min: extreme(Math.min), max: extreme(Math.max) };
    const componentType = size === 1 ? 5123 : 5126;
    return json.accessors.push({ bufferView: buffer, componentType, type, count: array.length / size, ...bounds }) - 1;
  };
  json.meshes = parts.map(([{ indices, ...arrays }], material) => {
    const attributes = Object.entries(arrays).map(([name, data]) => [name, store(new Float32Array(data), types[name])]);
    const primitive = { attributes: Object.fromEntries(attributes), material };
    return { primitives: [{ ...primitive, indices: store(new Uint16Array(indices), "SCALAR") }] };
  });
  const materials = parts.map(([, material]) => material);
  const isOld = materials.some(({ shader }) => shader);
  return {
    ...json,
    scenes: [{ nodes: parts.map((_, index) => index) }],
    nodes: materials.map(({ name }, mesh) => ({ name, mesh })),
    images: images.map((uri) => ({ uri })),
    samplers: [{ magFilter: 9729, minFilter: 9729 }],
    textures: images.map((_, source) => ({ source, sampler: 0 })),
    materials: isOld ? materials.map(({ name }) => ({ name, extensions: { KHR_materials_unlit: {} } })) : materials,
    extensions: isOld ? { VRM: { materialProperties: materials } } : {},
    extensionsUsed: ["KHR_materials_unlit", "KHR_texture_transform", isOld ? "VRM" : "VRMC_materials_mtoon"],
  };
}

/** The same file in the binary container of .glb and .vrm. */
export function binary(json) {
  const text = JSON.stringify(json);
  const chunk = Buffer.from(text + " ".repeat(-Buffer.byteLength(text) & 3));
  const header = new Uint32Array([0x46546c67, 2, 20 + chunk.length, chunk.length, 0x4e4f534a]);
  return Buffer.concat([Buffer.from(header.buffer), chunk]);
}
