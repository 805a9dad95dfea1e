// The files that the tests drop.
import { rowsOf, tgaBytes } from "../../support/dota2Files.js";
import { ball, binary, gltf, image, mtoon } from "../../support/mtoonFiles.js";

export const oddName = `<b id="odd">"); alert(1); // \${x} \`</script>`;
export const bytesOf = (url) => Buffer.from(url.split(",")[1], "base64");
export const green = (name) => ({
  name,
  pbrMetallicRoughness: { baseColorFactor: [0.1, 0.5, 0.1, 1], metallicFactor: 0 },
});
export const ballFile = (name) => binary(gltf([[ball(), green(name)]]));
export const mtoonBall = binary(gltf([[ball(), mtoon({}, { color: [0.8, 0.3, 0.3, 1] })]]));
export const flat = (texel) => tgaBytes(rowsOf(4, 4, () => texel));
export const stripes = bytesOf(image((u) => ((u * 8) % 2 < 1 ? [255, 255, 255] : [0, 0, 255]), 16));

/** A ball whose buffer is a file of its own, under another case and folder than it is dropped with. */
export function ballFiles(name) {
  const json = gltf([[ball(), green(name)]]);
  const buffer = bytesOf(json.buffers[0].uri);
  json.buffers[0].uri = "data/My%20Ball.BIN";
  return { "ball.gltf": JSON.stringify(json), "my ball.bin": buffer };
}

/** A .hair file: a ring of straight curves that hang along −z, as in files made with z upward. */
export function hairFile(count = 24, points = 4) {
  const header = Buffer.alloc(128);
  header.write("HAIR");
  [count, count * points, 2, points - 1].forEach((value, index) => header.writeUInt32LE(value, 4 + 4 * index));
  const positions = Array.from({ length: count * points }, (_, index) => {
    const angle = (2 * Math.PI * Math.floor(index / points)) / count;
    return [0.3 * Math.cos(angle), 0.3 * Math.sin(angle), -1 - (2 * (index % points)) / (points - 1)];
  });
  return Buffer.concat([header, Buffer.from(new Float32Array(positions.flat()).buffer)]);
}

/** A cube of side 2 with UVs, as OBJ text. */
export function cubeObj(material) {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (bits) => `v ${[1, 2, 4].map((bit) => (bits & bit ? 1 : -1)).join(" ")}`,
  );
  const faces = ["1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6"];
  const lines = faces.map((face) => `f ${face.replace(/\d/g, "$&/1")}`);
  return ["mtllib cube.mtl", "o cube", ...corners, "vt 0.5 0.5", `usemtl ${material}`, ...lines].join("\r\n");
}

/** A ring of curves that hang along −y. */
const ringOfCurves = Array.from({ length: 24 }, (_, curve) =>
  [0, 1, 2, 3].map((point) => [Math.cos((Math.PI * curve) / 12), -0.7 * point, Math.sin((Math.PI * curve) / 12)]),
);
const edges = ringOfCurves.flatMap((_, curve) => [0, 1, 2].map((point) => [4 * curve + point, 4 * curve + point + 1]));

function linesGltf() {
  const positions = Buffer.from(new Float32Array(ringOfCurves.flat(2)).buffer);
  const indices = Buffer.from(new Uint16Array(edges.flat()).buffer);
  const data = Buffer.concat([positions, indices]);
  return JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ name: "Plane", mesh: 0 }],
    meshes: [{ primitives: [{ mode: 1, attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 96, type: "VEC3", min: [-1, -2.1, -1], max: [1, 0, 1] },
      { bufferView: 1, componentType: 5123, count: 144, type: "SCALAR" },
    ],
    bufferViews: [
      { buffer: 0, byteLength: positions.length },
      { buffer: 0, byteOffset: positions.length, byteLength: indices.length },
    ],
    buffers: [{ byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString("base64")}` }],
  });
}

/** The same hair in each format that Blender writes. */
export const blenderGrooms = {
  "groom.usda": `#usda 1.0
    def BasisCurves "Hair" {
      int[] curveVertexCounts = [${ringOfCurves.map(({ length }) => length)}]
      point3f[] points = [${ringOfCurves.flat().map((point) => `(${point})`)}]
      uniform token type = "linear"
    }`,
  "groom.obj": [
    ...ringOfCurves.flat().map((point) => `v ${point.join(" ")}`),
    ...edges.map(([from, to]) => `l ${from + 1} ${to + 1}`),
  ].join("\n"),
  "groom.gltf": linesGltf(),
};
