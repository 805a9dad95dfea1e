import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateLineSystem } from "@babylonjs/core/Meshes/Builders/linesBuilder.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/loaders/OBJ/index.js";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { readCurves } from "../../plugins/groom/curves/hairCurves.js";
import { ParseHairFile } from "../../plugins/groom/files/parseHairFile.js";
import { CharacterMaterialError } from "../../src/errors.js";
import { tressFxFile, yukselFile } from "../support/groomFiles.js";
import { nullScene } from "../support/nullScene.js";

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

describe("grooms from Blender", () => {
  const parse = (text) => ParseHairFile(Buffer.from(text));
  const rounded = (values) => Array.from(values, (value: number) => Math.round(1e4 * value) / 1e4 + 0);
  const usda = `#usda 1.0
(
    doc = "Blender { v4"
    upAxis = "Z"
)
def Xform "Head" (customData = { dictionary Blender = { bool generated = 1 } })
{
    double3 xformOp:translate = (0, 0, 10)
    float3 xformOp:rotateXYZ = (0, 0, 90)
    uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:rotateXYZ"]
    def Mesh "Scalp" { point3f[] points = [(9, 9, 9)] }
    # points = [(8, 8, 8)] }
    def BasisCurves "Hair"
    {
        uniform token basis = "catmullRom"
        int[] curveVertexCounts = [2, 3]
        point3f[] points.timeSamples = {
            1: [(1, 0, 0), (1, 0, -1), (2, 0, 0), (2, 0, -1), (2, 0, -2e0)],
            2: [(0, 0, 0), (0, 0, 0), (0, 0, 0), (0, 0, 0), (0, 0, 0)],
        }
        color3f[] primvars:displayColor = [(0.8, 0.8, 0.8)]
        float[] widths = [0.5, 0.25] (interpolation = "uniform")
    }
}
`;
  const obj = "# OBJ\no Hair\nv 0 0 0\nv 0 -1 0\nv 0 -2 0\nv 1 0 0\nv 1 -1 0\nl 3 2\nl -2 -1\nl 1/1 2/2\n";
  const objCurves = [[0, -1, -2].map((y) => [0, y, 0]), [0, -1].map((y) => [1, y, 0])];
  const asSaved = (text) => [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`, text.trimEnd().replaceAll(/^ +/gm, "\t")];

  test.each(asSaved(usda))("USD text is placed by its transforms, with y up (%#)", (text) => {
    const { positions, pointCounts, widths, colors } = parse(text);
    expect(rounded(positions)).toEqual([0, 10, -1, 0, 9, -1, 0, 10, -2, 0, 9, -2, 0, 8, -2]);
    expect([[...pointCounts], [...widths], colors]).toEqual([[2, 3], [0.5, 0.5, 0.25, 0.25, 0.25], undefined]);
  });

  test("the handles of a Bézier curve are put on it", () => {
    const curve =
      'token basis = "bezier" int[] curveVertexCounts = [4] point3f[] points = [(0,0,0), (0,9,0), (27,9,0), (27,0,0)]';
    expect(rounded(parse(`#usda 1.0\ndef BasisCurves "a" { ${curve} }`).positions)).toEqual([
      0, 0, 0, 7, 6, 0, 20, 6, 0, 27, 0, 0,
    ]);
  });

  test.each(asSaved(obj))("the lines of an .obj file are chained from their lowest index (%#)", (text) =>
    expectCurves(parse(text), objCurves),
  );

  test("a mesh of lines gives its curves where it is shown, in the skin's space", async () => {
    const { scene, mesh: skin, material } = nullScene();
    skin.position.y = 5;
    const loose = CreateLineSystem(
      "loose",
      {
        lines: objCurves.flatMap((curve) =>
          curve.slice(1).map((end, at) => [curve[at], end].map((point) => Vector3.FromArray(point))),
        ),
      },
      scene,
    );
    const indexed = Object.assign(new Mesh("glTF", scene), { material });
    material.fillMode = Constants.MATERIAL_LineListDrawMode;
    indexed.setVerticesData("position", objCurves.flat(2)).setIndices([3, 4, 0, 1, 1, 2]);
    const loaded = await ImportMeshAsync(`data:${obj.replace(/l .*/s, "l 1 2\nl 2 3\nl 4 5\n")}`, scene, {
      pluginExtension: ".obj",
    });
    for (const lines of [loose, indexed, loaded.meshes[0] as Mesh]) {
      lines.position.y = 5;
      const [{ positions, pointCounts }] = readCurves("Test", lines, skin);
      expect([rounded(positions).map(Math.abs), [...pointCounts]]).toEqual([objCurves.flat(2).map(Math.abs), [3, 2]]);
    }
    expect(() => readCurves("Test", CreatePlane("card", {}, scene))).toThrow('mesh "card" in strands has faces');
  });

  test("a .tfx file of a version above 4 is read as version 4", () => {
    const file = tressFxFile(4, [line]);
    file.writeFloatLE(4.1, 0);
    expectCurves(ParseHairFile(file), [line]);
  });

  test.each([
    ["binary USD, which is not read here. In Blender, export as USD", "PXR-USDC\0\0"],
    ["Alembic, which is not read here. In Blender, export as USD", "Ogawa\0"],
    ["pass its mesh of lines as strands", "glTF\x02\0"],
    ['truncated: it ends within "Head"', usda.slice(0, -2)],
    ["truncated: it ends within a list", usda.slice(0, usda.indexOf("2e0"))],
    ['"Hair" has 5 points and its curves hold 6', usda.replace("[2, 3]", "[3, 3]")],
    ['points of "Hair" holds nan', usda.replace("-2e0", "nan")],
    ['no BasisCurves with points. In Blender, tick "Hair"', usda.replace("BasisCurves", "Points")],
    ['"l 3 9" names a vertex that is not among the 5', obj.replace("3 2", "3 9")],
    ['"v 0 -1,5 0" does not hold three numbers', obj.replace("0 -1 0", "0 -1,5 0")],
    ["the .obj file has no lines", "v 0 0 0\nf 1 1 1"],
  ])("says: %s", (message, text) => expect(() => parse(text)).toThrow(message));
});
