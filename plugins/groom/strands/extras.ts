// The attributes that only some strands need. They share one buffer, since WebGPU offers a draw only eight.
import { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Groom } from "../curves/grow.js";
import type { Binding } from "../curves/skinning.js";
import { savedKind } from "./ribbons.js";

interface Extra {
  readonly kind: string;
  readonly size: number;
  readonly isShort: boolean;
  /** @param isSpare the point is one of the two without width that join strands */
  read(strand: number, point: number, part: number, isSpare: boolean): number;
}

const byte = (value: number) => Math.round(255 * Math.min(Math.max(value, 0), 1));

/** In the order in which Babylon lists them, for only neighbours in that list share a slot. */
function listExtras({ pointCount, colors, uvs }: Groom, data: Uint16Array, binding?: Binding): Extra[] {
  const extras: Extra[] = [];
  const add = (kind: string, size: number, isShort: boolean, read: Extra["read"]) =>
    extras.push({ kind, size, isShort, read });
  if (uvs) {
    // Storing the low 16 bits wraps a UV as its texture would.
    add("uv", 2, true, (strand, _, part) => Math.floor(65535.9 * uvs[2 * strand + part]));
    // A textured material binds every UV set, and this one would part the others.
    add(savedKind, 2, true, (strand, point, _, isSpare) => data[strand * pointCount + point] & (isSpare ? 0xff00 : -1));
  }
  if (colors) {
    add("color", 4, false, (strand, point, part) =>
      byte(part < 3 ? colors[3 * (strand * pointCount + point) + part] : 1),
    );
  }
  if (binding) {
    const { bones, weights } = binding;
    const hasManyBones = bones.some((bone) => bone > 255);
    add("matricesIndices", 4, hasManyBones, (strand, _, part) => bones[4 * strand + part]);
    add("matricesWeights", 4, false, (strand, _, part) => weights[4 * strand + part]);
  }
  return extras;
}

/** @param data from `describePoints` */
export function addExtras(
  geometry: Geometry,
  groom: Groom,
  data: Uint16Array,
  slots: Uint32Array,
  binding?: Binding,
): void {
  const extras = listExtras(groom, data, binding);
  if (!extras.length) return;
  const { count, pointCount } = groom;
  const offsets = [0];
  for (const { size, isShort } of extras) offsets.push(offsets.at(-1)! + size * (isShort ? 2 : 1));
  const stride = offsets.at(-1)!;
  const bytes = new Uint8Array(2 * count * (pointCount + 2) * stride);
  extras.forEach((extra, index) => {
    const target = extra.isShort ? new Uint16Array(bytes.buffer) : bytes;
    const step = stride / target.BYTES_PER_ELEMENT;
    for (let strand = 0; strand < count; strand++) {
      let at = 2 * slots[strand] * (pointCount + 2) * step + offsets[index] / target.BYTES_PER_ELEMENT;
      for (let point = -1; point <= pointCount; point++, at += 2 * step) {
        const own = Math.min(Math.max(point, 0), pointCount - 1);
        for (let part = 0; part < extra.size; part++)
          target[at + part] = target[at + step + part] = extra.read(strand, own, part, own !== point);
      }
    }
  });
  const engine = geometry.getEngine();
  const buffer = new Buffer(engine, bytes, false, stride, false, false, true);
  extras.forEach(({ kind, size, isShort }, index) => {
    const type = isShort ? Constants.UNSIGNED_SHORT : Constants.UNSIGNED_BYTE;
    const layout = { offset: offsets[index], size, stride, type, normalized: kind !== "matricesIndices" };
    geometry.setVerticesBuffer(
      new VertexBuffer(engine, buffer, kind, { ...layout, useBytes: true, takeBufferOwnership: true }),
    );
  });
}
