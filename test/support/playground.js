// Drives the page that `npm start` serves.
import { spawn } from "node:child_process";
import { PNG } from "pngjs";
import { root } from "./bundles.js";
import { openSite } from "./chromium.js";
import { Picture } from "./picture.js";

/** Runs `npm start` until `stop`. */
export async function startServer() {
  // A process group of its own, since npm does not pass signals on to webpack.
  const server = spawn("npm", ["start", "--", "--no-open"], { cwd: root, detached: true });
  const stop = () => process.kill(-server.pid);
  let log = "";
  const origin = await new Promise((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (text) => {
        const address = /http:\/\/127\.0\.0\.1:\d+/.exec((log += text));
        if (address) resolve(address[0]);
      });
    }
    server.on("exit", () => reject(new Error(`npm start ended:\n${log}`)));
  });
  // The server answers once it has compiled.
  await fetch(origin);
  return { origin, stop };
}

/** Opens a blank tab that can reach `origin` and nothing else. */
export async function openTab(origin, viewport) {
  const tab = await openSite({ "/index.html": "" }, { viewport });
  await tab.page.unrouteAll();
  await tab.page.route(
    (url) => url.protocol.startsWith("http") && url.origin !== origin,
    (route) => route.abort(),
  );
  return tab;
}

export function toPicture(png) {
  const { width, height, data } = PNG.sync.read(png);
  return new Picture(width, height, data);
}

/** @param files the contents of each file, by name */
export async function drop(target, files) {
  const encoded = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString("base64")]);
  await target.evaluate((element, encoded) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of encoded) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
    }
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}

/** A matt green glTF ball and its buffer, as `ball.gltf` and `ball.bin`. */
export function ballFiles(materialName = "paint") {
  const [rows, columns] = [32, 64];
  const points = [];
  const indices = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column < columns; column++) {
      const [polar, turn] = [(Math.PI * row) / rows, (2 * Math.PI * column) / columns];
      points.push(Math.sin(polar) * Math.cos(turn), Math.cos(polar), Math.sin(polar) * Math.sin(turn));
      const [a, b] = [column, (column + 1) % columns].map((each) => row * columns + each);
      if (row < rows) indices.push(a, b, a + columns, b, b + columns, a + columns);
    }
  }
  const count = points.length / 3;
  const uvs = Array.from({ length: count }, (_, i) => [(i % columns) / columns, Math.floor(i / columns) / rows]).flat();
  const parts = [new Float32Array(points), new Float32Array(uvs), new Uint32Array(indices)].map(({ buffer }) =>
    Buffer.from(buffer),
  );
  const offset = (index) => Buffer.concat(parts.slice(0, index)).length;
  const gltf = {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 0, TEXCOORD_0: 1 }, indices: 2, material: 0 }] }],
    materials: [
      { name: materialName, pbrMetallicRoughness: { baseColorFactor: [0.1, 0.5, 0.1, 1], metallicFactor: 0 } },
    ],
    accessors: [
      { bufferView: 0, componentType: 5126, type: "VEC3", count, min: [-1, -1, -1], max: [1, 1, 1] },
      { bufferView: 1, componentType: 5126, type: "VEC2", count },
      { bufferView: 2, componentType: 5125, type: "SCALAR", count: indices.length },
    ],
    bufferViews: parts.map((part, index) => ({ buffer: 0, byteOffset: offset(index), byteLength: part.length })),
    buffers: [{ uri: "ball.bin", byteLength: offset(3) }],
  };
  return { "ball.gltf": JSON.stringify(gltf), "ball.bin": Buffer.concat(parts) };
}
