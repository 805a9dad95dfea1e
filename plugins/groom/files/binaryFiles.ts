// Cem Yuksel's .hair (cyHairFile.h) and AMD's .tfx (TressFXFileFormat.h). Both are little-endian.
import type { HairCurves } from "../curves/hairCurves.js";
import { checkPointCount, refuse } from "./refuse.js";

export function checkLength(file: DataView, end: number, part: string): void {
  if (end > file.byteLength)
    refuse(`the file is truncated: it has ${file.byteLength} bytes and needs ${end} for ${part}`);
}

function checkCounts(strands: number, points: number): void {
  if (!strands || points < strands) refuse(`the counts are inconsistent: ${points} points in ${strands} strands`);
  checkPointCount(points);
}

/** An array in the file: `count` records of `stride` floats, of which the first `size` are kept. */
interface Section {
  readonly name: string;
  readonly offset: number;
  readonly count: number;
  readonly size: number;
  readonly stride: number;
}

const endOf = ({ offset, count, stride }: Section) => offset + 4 * count * stride;

/** Checks that all sections fit before it allocates any. An offset of 0 marks an absent one. */
function readSections(file: DataView, sections: Section[]): (Float32Array | undefined)[] {
  for (const section of sections) if (section.offset) checkLength(file, endOf(section), `its ${section.name}`);
  return sections.map(({ name, offset, count, size, stride }) => {
    if (!offset) return undefined;
    const values = new Float32Array(count * size);
    for (let record = 0, at = 0; record < count; record++) {
      for (let part = 0; part < size; part++) {
        const value = (values[at++] = file.getFloat32(offset + 4 * (record * stride + part), true));
        if (!Number.isFinite(value)) refuse(`entry ${record} of the ${name} is ${value}`);
      }
    }
    return values;
  });
}

export function parseYuksel(file: DataView): HairCurves {
  const headerSize = 128;
  checkLength(file, headerSize, "its header");
  const [strands, points, flags, segments] = [4, 8, 12, 16].map((at) => file.getUint32(at, true));
  checkCounts(strands, points);
  if (!(flags & 2)) refuse("the file has no positions");
  let offset = headerSize + (flags & 1) * 2 * strands;
  checkLength(file, offset, "its segment counts");
  const countOf = (strand: number) => 1 + (flags & 1 ? file.getUint16(headerSize + 2 * strand, true) : segments);
  let sum = flags & 1 ? 0 : strands * countOf(0);
  for (let strand = 0; flags & 1 && strand < strands; strand++) sum += countOf(strand);
  if (sum !== points)
    refuse(`the counts are inconsistent: the header says ${points} points and the strands hold ${sum}`);

  const sections = Object.entries({ positions: 3, thicknesses: 1, transparencies: 1, colours: 3 }).map(
    ([name, size], index) => {
      const section = { name, offset: flags & (2 << index) ? offset : 0, count: points, size, stride: size };
      if (section.offset) offset = endOf(section);
      return section;
    },
  );
  const [positions, thicknesses, transparencies, colors] = readSections(file, sections);
  // A strand is narrower than a pixel, so a clearer one looks like a thinner one.
  const widths = transparencies?.map((clear, at) => (1 - clear) * (thicknesses?.[at] ?? 1)) ?? thicknesses;
  return { positions: positions!, pointCounts: new Uint32Array(strands).map((_, at) => countOf(at)), widths, colors };
}

export function parseTressFx(file: DataView, version: number): HairCurves {
  const headerSize = version === 3 ? 148 : 160;
  checkLength(file, headerSize, "its header");
  const [strands, perStrand] = [4, 8].map((at) => file.getUint32(at, true));
  const points = strands * perStrand;
  checkCounts(strands, points);
  const section = (name: string, field: number, count: number, size: number, stride = size): Section => {
    const offset = file.getUint32(field, true);
    if (offset < headerSize && (offset || name === "positions"))
      refuse(`the ${name} start at byte ${offset}, in the header`);
    return { name, offset, count, size, stride };
  };
  const [positions, uvs, thicknesses, colors] = readSections(
    file,
    version === 3
      ? [section("positions", 144, points, 3)]
      : [
          section("positions", 12, points, 3, 4),
          section("strand UVs", 16, strands, 2),
          section("thicknesses", 24, strands, 1),
          section("colours", 28, points, 3, 4),
        ],
  );
  const widths = thicknesses && new Float32Array(points).map((_, at) => thicknesses[Math.floor(at / perStrand)]);
  return { positions: positions!, pointCounts: new Uint32Array(strands).fill(perStrand), widths, colors, uvs };
}
