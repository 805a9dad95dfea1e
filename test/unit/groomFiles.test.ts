import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { ParseHairFile } from "../../plugins/groom/curves/parseHairFile.js";
import { CharacterMaterialError } from "../../src/errors.js";
import { tressFxFile, yukselFile } from "../support/groomFiles.js";

const check = (property) => fc.assert(property, { seed: 9, numRuns: 200 });
const number = fc.float({ min: -1000, max: 1000, noNaN: true });
const curvesOf = (minLength, maxLength) =>
  fc.array(fc.array(fc.tuple(number, number, number), { minLength, maxLength }), { minLength: 1, maxLength: 7 });
const ragged = curvesOf(1, 6);
const even = fc.integer({ min: 2, max: 6 }).chain((length) => curvesOf(length, length));
const counting = (length) => Array.from({ length }, (_, index) => index / 256);
const anyFile = fc.oneof(
  ragged.map((curves) => yukselFile(curves, { colors: counting(curves.flat(2).length) })),
  even.map((curves) => tressFxFile(3, curves)),
  even.map((curves) => tressFxFile(4, curves, { uvs: counting(2 * curves.length) })),
);
const line = [
  [0, 0, 0],
  [0, 1, 0],
];

function expectCurves(parsed, curves) {
  expect([...parsed.positions]).toEqual(curves.flat(2));
  expect([...parsed.pointCounts]).toEqual(curves.map((curve) => curve.length));
}

function withFields(file, fields) {
  for (const [at, value] of Object.entries(fields)) file.writeUInt32LE(value, +at);
  return file;
}

describe("ParseHairFile", () => {
  test("reads .hair with any of its arrays, aligned or not", () => {
    check(
      fc.property(ragged, fc.boolean(), fc.boolean(), fc.boolean(), (curves, isThick, isClear, isColored) => {
        const ramp = counting(curves.flat().length);
        const colors = isColored ? counting(3 * ramp.length) : undefined;
        const arrays = { thicknesses: isThick && ramp, transparencies: isClear && ramp.map(() => 0.75), colors };
        const parsed = ParseHairFile(yukselFile(curves, arrays));
        expectCurves(parsed, curves);
        const widths = ramp.map((thickness) => (isThick ? thickness : 1) * (isClear ? 0.25 : 1));
        expect(parsed.widths && [...parsed.widths]).toEqual(isThick || isClear ? widths : undefined);
        expect(parsed.colors && [...parsed.colors]).toEqual(colors);
      }),
    );
  });

  test("reads both versions of .tfx, from a buffer or a view into a larger one", () => {
    check(
      fc.property(even, fc.nat(7), (curves, offset) => {
        expectCurves(ParseHairFile(new Uint8Array(tressFxFile(3, curves)).buffer), curves);
        const arrays = { uvs: counting(2 * curves.length), thicknesses: counting(curves.length) };
        const parsed = ParseHairFile(
          Buffer.concat([Buffer.alloc(offset), tressFxFile(4, curves, arrays)]).subarray(offset),
        );
        expectCurves(parsed, curves);
        expect([...parsed.uvs]).toEqual(arrays.uvs);
        expect([...parsed.widths]).toEqual(curves.flatMap((curve, index) => curve.map(() => index / 256)));
      }),
    );
  });

  test("refuses a file that is cut anywhere", () => {
    check(
      fc.property(anyFile, fc.nat(), (file, cut) => {
        const length = file.length - 1 - (cut % file.length);
        expect(() => ParseHairFile(file.subarray(0, length))).toThrow(`truncated: it has ${length} bytes`);
      }),
    );
  });

  test("a damaged header gives either our error or finite curves that the file could hold", () => {
    const field = fc.constantFrom(4, 8, 12, 16, 24, 28, 128, 144);
    const value = fc.oneof(fc.nat(300), fc.integer({ min: 0, max: 2 ** 32 - 1 }));
    check(
      fc.property(anyFile, field, value, (whole, at, value) => {
        const file = withFields(Buffer.from(whole), { [at]: value });
        let parsed;
        try {
          parsed = ParseHairFile(file);
        } catch (error) {
          return expect(error).toBeInstanceOf(CharacterMaterialError);
        }
        expect(3 * parsed.pointCounts.reduce((sum, count) => sum + count)).toBe(parsed.positions.length);
        expect(parsed.positions.byteLength).toBeLessThan(file.length);
        expect(parsed.positions.every(Number.isFinite)).toBe(true);
      }),
    );
  });

  test.each([
    ["counts are inconsistent: the header says 5 points and the strands hold 4", yukselFile([line, line]), { 8: 5 }],
    ["counts are inconsistent: 0 points in 0 strands", tressFxFile(4, [line]), { 4: 0 }],
    ["16777218 points, over the limit of 16777216", tressFxFile(3, [line]), { 4: 2 ** 23 + 1 }],
    ["4294967295 points, over the limit", yukselFile([line]), { 8: 2 ** 32 - 1 }],
    ["needs 160000160 for its positions", tressFxFile(4, [line]), { 4: 5e6 }],
    ["has no positions", yukselFile([line]), { 12: 0 }],
    ["positions start at byte 20, in the header", tressFxFile(4, [line]), { 12: 20 }],
    ["entry 1 of the positions is NaN", yukselFile([[line[0], [0, NaN, 0]]]), {}],
    ['starts with "<!do"', Buffer.from("<!doctype html>"), {}],
    ["needs the file's bytes", "mohawk.tfx", {}],
  ])("says: %s", (cause, file, fields) => {
    const damaged = withFields(file, fields);
    const before = process.memoryUsage().arrayBuffers;
    expect(() => ParseHairFile(damaged)).toThrow(cause);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1e6);
  });
});
