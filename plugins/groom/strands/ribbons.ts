// The strands as one triangle strip without indices. Each point is two vertices of four 16-bit numbers: its place in
// the volume's box, and the two bytes of describePoints. A point of no width before and after
// each strand joins it to the next by empty triangles. The shader sees the same buffer at several offsets.
import { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RawTexture3D } from "@babylonjs/core/Materials/Textures/rawTexture3D.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Groom } from "../curves/grow.js";
import { batchSize, HairVolume, type Strands } from "../curves/volume.js";

/** The attributes with the points on either side. */
export const neighbourKinds = ["groomBefore", "groomAfter"];
/** Babylon saves only the kinds that it knows. This one holds z and the two bytes. */
const dataKind = "uv6";
export const bytesPerPoint = 16;
const top = 65535;
/** A strand's length is stored by its square root, up to this many mean lengths. */
const longest = 4;

export interface Ribbons {
  readonly count: number;
  readonly verticesPerStrand: number;
  readonly volume: HairVolume;
  readonly texture: RawTexture3D;
}

const known = /* @__PURE__ */ new WeakMap<Geometry, Ribbons>();

/** Where the strand of some rank goes: even ranks to the right of the middle, odd ones to the left. */
const slotOf = (rank: number, count: number) => (count >> 1) + (rank & 1 ? -(rank + 1) / 2 : rank / 2);

/**
 * Lays strands out from the middle of the buffer to both ends, so that any range around the middle is a fair sample to
 * draw from afar. The more hidden half of each batch goes left, to be drawn first.
 * @returns for each strand, its place in the buffer
 */
export function layOut({ count, pointCount, positions }: Strands, volume: HairVolume): Uint32Array {
  const slots = new Uint32Array(count);
  const keys = new Uint32Array(batchSize);
  for (let first = 0; first < count; first += batchSize) {
    const size = Math.min(batchSize, count - first);
    for (let member = 0; member < batchSize; member++) {
      // A few outer strands go left too, to lie under the rest where there are no inner ones.
      let hidden = member >= size ? 2000 : member % 5 ? 0 : 1000;
      for (let probe = 1; probe < 4 && member < size; probe++) {
        hidden +=
          volume.texels[
            volume.texelAt(positions, 3 * ((first + member) * pointCount + ((probe * pointCount) >> 2))) + 3
          ];
      }
      keys[member] = hidden * batchSize + member;
    }
    keys.sort();
    for (let rank = 0; rank < size; rank++) {
      slots[first + (keys[rank & 1 ? size - (rank + 1) / 2 : rank / 2] % batchSize)] = slotOf(first + rank, count);
    }
  }
  return slots;
}

/** The two bytes of every point: five bits for the strand's length, three for its tone, and eight for the width. */
export function describePoints(
  { count, pointCount, lengths, tones, widths }: Groom,
  meanLength: number,
  taper: number,
): Uint16Array {
  const data = new Uint16Array(count * pointCount);
  const profile = new Float32Array(pointCount).map((_, point) => 1 - taper * (point / (pointCount - 1)) ** 2);
  for (let strand = 0, at = 0; strand < count; strand++) {
    const length = Math.round(31 * Math.sqrt(Math.min(lengths[strand] / (longest * meanLength), 1)));
    const high = (length << 11) | ((7.99 * tones[strand]) << 8);
    for (let point = 0; point < pointCount; point++, at++)
      data[at] = high | (1.5 + 254 * profile[point] * (widths ? widths[at] : 1));
  }
  return data;
}

function pack(
  { count, pointCount, positions }: Strands,
  data: Uint16Array,
  slots: Uint32Array,
  { min, size }: HairVolume,
): Uint32Array {
  // One spare point at each end, for the neighbours of the first and last.
  const words = new Uint32Array(4 * (count * (pointCount + 2) + 2));
  const [scaleX, scaleY, scaleZ] = size.asArray().map((side) => top / side);
  const { x, y, z } = min;
  for (let strand = 0; strand < count; strand++) {
    let to = 4 * (slots[strand] * (pointCount + 2) + 1);
    for (let point = -1; point <= pointCount; point++, to += 4) {
      const own = point < 0 ? 0 : point < pointCount ? point : point - 1;
      const from = strand * pointCount + own;
      const bytes = own === point ? data[from] : data[from] & 0xff00;
      words[to] = words[to + 2] =
        ((positions[3 * from] - x) * scaleX + 0.5) | (((positions[3 * from + 1] - y) * scaleY + 0.5) << 16);
      words[to + 1] = words[to + 3] = ((positions[3 * from + 2] - z) * scaleZ + 0.5) | (bytes << 16);
    }
  }
  return words;
}

/** Gives a geometry its strands. */
export function setRibbons(
  geometry: Geometry,
  strands: Strands,
  data: Uint16Array,
  slots: Uint32Array,
  volume: HairVolume,
): Ribbons {
  const [scene, engine] = [geometry.getScene(), geometry.getEngine()];
  const words = pack(strands, data, slots, volume);
  const buffer = new Buffer(engine, words, false, bytesPerPoint / 2, false, false, true);
  const view = (kind: string, offset: number, size: number) =>
    new VertexBuffer(engine, buffer, kind, {
      offset,
      size,
      stride: bytesPerPoint / 2,
      useBytes: true,
      type: Constants.UNSIGNED_SHORT,
      normalized: true,
      takeBufferOwnership: true,
    });

  // Bounds, saving and users get the true positions.
  const position = view("position", bytesPerPoint, 3);
  const [min, size] = [volume.min.asArray(), volume.size.asArray()];
  position.getFloatData = (vertices) => {
    const shorts = new Uint16Array(words.buffer, bytesPerPoint);
    const floats = new Float32Array(3 * vertices);
    for (let vertex = 0, at = 0; vertex < vertices; vertex++) {
      for (let axis = 0; axis < 3; axis++) floats[at++] = min[axis] + (size[axis] * shorts[4 * vertex + axis]) / top;
    }
    return floats;
  };
  const verticesPerStrand = 2 * (strands.pointCount + 2);
  const loaded = geometry.getVertexBuffer("position");
  if (loaded) {
    // This happens within a frame, where Babylon's setter would replace the submesh that is being drawn.
    loaded.dispose();
    buffer._increaseReferences();
    geometry.getVertexBuffers()!.position = position;
  } else {
    geometry._boundingInfo = new BoundingInfo(volume.bounds.min, volume.bounds.min.add(volume.bounds.size));
    geometry.useBoundingInfoFromGeometry = true;
    geometry.setVerticesBuffer(position, strands.count * verticesPerStrand);
  }
  geometry.setVerticesBuffer(view(dataKind, bytesPerPoint + 4, 2));
  neighbourKinds.forEach((kind, side) => geometry.setVerticesBuffer(view(kind, 2 * side * bytesPerPoint, 3)));

  const texture = new RawTexture3D(
    volume.texels,
    ...volume.shape,
    Constants.TEXTUREFORMAT_RGBA,
    scene,
    false,
    false,
    Constants.TEXTURE_BILINEAR_SAMPLINGMODE,
  );
  texture.name = "hair volume";
  // A shared material may still hold it once it is disposed, and must not wait for it.
  texture.isBlocking = false;
  const dispose = geometry.dispose.bind(geometry);
  geometry.dispose = () => (texture.dispose(), dispose());
  const ribbons = { count: strands.count, verticesPerStrand, volume, texture };
  known.set(geometry, ribbons);
  return ribbons;
}

/** The strands of a geometry, which are packed again if it was loaded or copied. Nothing if it holds none. */
export function ribbonsOf(geometry: Geometry | null): Ribbons | undefined {
  if (!geometry || known.has(geometry)) return known.get(geometry!);
  const [points, pairs] = ["position", dataKind].map((kind) => geometry.getVerticesData(kind));
  if (!points || !pairs) return undefined;
  const bytesAt = (point: number) => Math.round(pairs[4 * point + 1] * top);
  let pointCount = 0;
  while (bytesAt(pointCount + 1) & 255) pointCount++;
  const count = pairs.length / (4 * (pointCount + 2));
  if (pointCount < 2 || count % 1) return undefined;

  const slots = new Uint32Array(count).map((_, rank) => slotOf(rank, count));
  const sourceOf = (at: number) => slots[Math.floor(at / pointCount)] * (pointCount + 2) + 1 + (at % pointCount);
  const positions = new Float32Array(3 * count * pointCount).map(
    (_, at) => points[6 * sourceOf(Math.floor(at / 3)) + (at % 3)],
  );
  const data = new Uint16Array(count * pointCount).map((_, at) => bytesAt(sourceOf(at)));
  const strands = { count, pointCount, positions };
  return setRibbons(geometry, strands, data, slots, new HairVolume(strands));
}
