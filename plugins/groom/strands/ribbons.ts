// The strands as one triangle strip without indices. Each point is two vertices of four 16-bit numbers: its place in
// the volume's box, and the two bytes of describePoints for the point before it. A point of no width before and after
// each strand joins it to the next by empty triangles. The shader sees the same buffer at three offsets, always four
// numbers at a time, since Direct3D has no format of three.
import { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RawTexture3D } from "@babylonjs/core/Materials/Textures/rawTexture3D.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import { beforeGeometryIsDisposed, setPackedPositions } from "../../../src/babylon/packedVertices.js";
import { reportError } from "../../../src/errors.js";
import type { Groom } from "../curves/grow.js";
import { batchSize, HairVolume, type Strands } from "../curves/volume.js";
import { strandsPluginName } from "./parameters.js";

/** The attributes with the points on either side. */
export const neighbourKinds = ["groomBefore", "groomAfter"];
/** Babylon saves only the kinds that it knows. The second number of this one holds the two bytes. */
export const savedKind = "uv6";
export const bytesPerPoint = 16;
const top = 65535;
/** A strand's length is stored by its square root, up to this many mean lengths. */
const longest = 4;

export interface Ribbons {
  readonly count: number;
  readonly verticesPerStrand: number;
  readonly volume: HairVolume;
  /** Null on an engine that draws nothing. */
  readonly texture: RawTexture3D | null;
  /** Positions are packed again if this is replaced or written to. */
  readonly view: VertexBuffer;
  written?: FloatArray;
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
      words[to + 1] = words[to + 3] |= (positions[3 * from + 2] - z) * scaleZ + 0.5;
      words[to + 5] = words[to + 7] |= bytes << 16;
    }
  }
  return words;
}

function createVolumeTexture(geometry: Geometry, { texels, shape }: HairVolume): RawTexture3D | null {
  // NullEngine has no 3D textures.
  if (!geometry.getEngine().getRenderingCanvas()) return null;
  const { TEXTUREFORMAT_RGBA: format, TEXTURE_BILINEAR_SAMPLINGMODE: filter } = Constants;
  const texture = new RawTexture3D(texels, ...shape, format, geometry.getScene(), false, false, filter);
  // A shared material may still hold it once it is disposed, and must not wait for it.
  return Object.assign(texture, { name: "hair volume", isBlocking: false });
}

/** Gives a geometry its strands. */
export function setRibbons(
  geometry: Geometry,
  strands: Strands,
  data: Uint16Array,
  slots: Uint32Array,
  volume: HairVolume,
): Ribbons {
  const engine = geometry.getEngine();
  const words = pack(strands, data, slots, volume);
  const stride = bytesPerPoint / 2;
  const buffer = new Buffer(engine, words, false, stride, false, false, true);
  const format = {
    stride,
    useBytes: true,
    type: Constants.UNSIGNED_SHORT,
    normalized: true,
    takeBufferOwnership: true,
  };
  const view = (kind: string, offset: number, size = 4) =>
    new VertexBuffer(engine, buffer, kind, { ...format, offset, size });

  const ribbons: Ribbons = {
    count: strands.count,
    verticesPerStrand: 2 * (strands.pointCount + 2),
    volume,
    texture: createVolumeTexture(geometry, volume),
    view: view("position", bytesPerPoint),
  };
  const [min, size] = [volume.min.asArray(), volume.size.asArray()];
  setPackedPositions(geometry, {
    view: ribbons.view,
    count: ribbons.count * ribbons.verticesPerStrand,
    bounds: volume.bounds,
    onUpdate: (positions) => (ribbons.written = positions),
    unpack(vertices) {
      if (ribbons.written) return ribbons.written;
      const shorts = new Uint16Array(words.buffer, bytesPerPoint);
      const floats = new Float32Array(3 * vertices);
      for (let vertex = 0, at = 0; vertex < vertices; vertex++) {
        for (let axis = 0; axis < 3; axis++) floats[at++] = min[axis] + (size[axis] * shorts[4 * vertex + axis]) / top;
      }
      return floats;
    },
  });
  // With a first UV set, the saved kind lies beside that: see extras.ts.
  if (!geometry.isVerticesDataPresent("uv")) geometry.setVerticesBuffer(view(savedKind, 2 * bytesPerPoint + 4, 2));
  neighbourKinds.forEach((kind, side) => geometry.setVerticesBuffer(view(kind, 2 * side * bytesPerPoint)));

  if (known.has(geometry)) known.get(geometry)!.texture?.dispose();
  else beforeGeometryIsDisposed(geometry, () => known.get(geometry)!.texture?.dispose());
  known.set(geometry, ribbons);
  return ribbons;
}

/** Strands as `setRibbons` takes them. */
export interface StoredStrands extends Strands {
  readonly data: Uint16Array;
  /** For each strand, its place in the buffer. */
  readonly slots: Uint32Array;
}

/** Reads strands back from a geometry's vertices. Nothing if it holds none. */
export function readStrands(geometry: Geometry): StoredStrands | undefined {
  const [points, pairs] = ["position", savedKind].map((kind) => geometry.getVerticesData(kind));
  if (!points || !pairs) return undefined;
  const bytesAt = (point: number) => Math.round(pairs[4 * point + 1] * top);
  let pointCount = 0;
  while (bytesAt(pointCount + 1) & 255) pointCount++;
  const count = pairs.length / (4 * (pointCount + 2));
  if (pointCount < 2 || count % 1) return undefined;

  const slots = new Uint32Array(count).map((_, rank) => slotOf(rank, count));
  const positions = new Float32Array(3 * count * pointCount);
  const data = new Uint16Array(count * pointCount);
  for (let strand = 0, at = 0; strand < count; strand++) {
    const first = slots[strand] * (pointCount + 2) + 1;
    for (let from = first; from < first + pointCount; from++, at++) {
      const isBroken = !Number.isFinite(points[6 * from] + points[6 * from + 1] + points[6 * from + 2]);
      if (isBroken) {
        const problem = `mesh "${geometry.meshes[0]?.name}" has positions that are not finite, which its strands skip. Mend them.`;
        reportError(geometry, strandsPluginName, problem);
      }
      for (let axis = 0; axis < 3; axis++)
        positions[3 * at + axis] = isBroken ? (positions[3 * at - 3 + axis] ?? 0) : points[6 * from + axis];
      // The least width, for a root that has landed on the strand before.
      data[at] = isBroken ? (bytesAt(from) & 0xff00) | 1 : bytesAt(from);
    }
  }
  return { count, pointCount, positions, data, slots };
}

/** The strands of a geometry, which are packed again if it was loaded, copied or changed. Nothing if it holds none. */
export function ribbonsOf(geometry: Geometry | null): Ribbons | undefined {
  if (!geometry) return undefined;
  const ribbons = known.get(geometry);
  if (ribbons && !ribbons.written && ribbons.view === geometry.getVertexBuffer("position")) return ribbons;
  const strands = readStrands(geometry);
  return strands && setRibbons(geometry, strands, strands.data, strands.slots, new HairVolume(strands));
}

/** The root of each strand of a mesh, in the order of the buffer. */
export function readRoots({ geometry }: Mesh): Float32Array {
  const { count, verticesPerStrand } = ribbonsOf(geometry)!;
  const points = geometry!.getVerticesData("position")!;
  return new Float32Array(3 * count).map((_, at) => points[3 * Math.floor(at / 3) * verticesPerStrand + (at % 3)]);
}
