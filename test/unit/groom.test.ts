import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { describe, expect, test } from "@jest/globals";
import { growFromOptions } from "../../plugins/groom/builder.js";
import { PointTree } from "../../plugins/groom/curves/pointTree.js";
import { HairVolume } from "../../plugins/groom/curves/volume.js";
import { CreateHairCards, CreateHairStrands } from "../../plugins/groom/index.js";
import { seededRandom } from "../../src/random.js";
import { bobCurves } from "../bench/groomPage.js";
import { nullScene } from "../support/nullScene.js";

const { scene, mesh: ball } = nullScene();
const range = (length) => Array.from({ length }, (_, index) => index);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const plain = { lengthVariation: 0, clumping: 0, noise: 0 };

/** Guides of length 1 that stand on a square from −0.5 to 0.5. @param lean gives the tip's offset along x */
const lawn = (lean: (x: number) => number = () => 0) =>
  range(121).map((index) => {
    const [x, z] = [(index % 11) / 10 - 0.5, Math.floor(index / 11) / 10 - 0.5];
    return range(9).map((step) => new Vector3(x + (lean(x) * step) / 8, step / 8, z));
  });

function grow(options) {
  const { groom, binding } = growFromOptions("Test", {}, { strands: lawn(), ...options }, scene);
  const { count, pointCount, positions } = groom;
  const curves = range(count).map((strand) =>
    range(pointCount).map((point) => Vector3.FromArray(positions, 3 * (strand * pointCount + point))),
  );
  return { ...groom, binding, curves, roots: curves.map(([root]) => root), tips: curves.map((curve) => curve.at(-1)) };
}

describe("growing", () => {
  test("a few curves, in any notation, are kept as they are", () => {
    const strands = [
      [new Vector3(0, 0, 0), new Vector3(0, 1, 0)],
      [
        [1, 0, 0],
        [1, 2, 0],
      ],
      Float32Array.of(2, 0, 0, 2, 3, 0),
    ];
    const tips = grow({ strands }).tips.map((tip) => tip.asArray());
    expect(tips.sort()).toEqual([0, 1, 2].map((x) => [x, x + 1, 0]));
  });

  test("resampling spaces points evenly on a smooth curve", () => {
    const arc = range(9).map((step) => [Math.cos(step / 4), Math.sin(step / 4), 0]);
    const [curve] = grow({ strands: [arc], pointCount: 25 }).curves;
    curve.forEach((point, index) => expect(Math.atan2(point.y, point.x)).toBeCloseTo(index / 12, 2));
    // The chords would be 0.007 short of the circle.
    for (const point of curve.slice(3, -3)) expect(point.length()).toBeCloseTo(1, 3);
  });

  test.each([1, 50, 3000])("%i strands depend only on the seed", (count) => {
    const [first, again, other] = [4, 4, 5].map((seed) => grow({ count, seed, noise: 0.1 }));
    expect(first.count).toBe(count);
    expect(again.positions.join()).toBe(first.positions.join());
    expect(other.positions.join()).not.toBe(first.positions.join());
  });

  test("strands blend their guides, but not across a parting", () => {
    const fan = grow({ strands: lawn((x) => 0.5 * x), count: 1000, ...plain });
    expect(new Set(fan.roots.map(String)).size).toBe(1000);
    fan.tips.forEach((tip, strand) => expect(tip.x).toBeCloseTo(1.5 * fan.roots[strand].x, 5));
    const parted = grow({ strands: lawn((x) => (x > 0.05 ? 1 : -1)), count: 1000, ...plain });
    parted.tips.forEach((tip, strand) => expect(Math.abs(tip.x - parted.roots[strand].x)).toBeCloseTo(1, 5));
  });

  test("on a scalp, roots lie on it near the guides, at the given density, with its UVs", () => {
    const scalp = CreateGround("scalp", { width: 4, height: 4, subdivisions: 3 }, scene);
    const { roots, uvs } = grow({ scalp, density: 2000 });
    expect(Math.max(...roots.map(({ y }) => Math.abs(y)))).toBe(0);
    expect(Math.max(...roots.map(({ x }) => Math.abs(x)))).toBeLessThan(0.7);
    const onSquare = roots.filter(({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) < 0.5);
    expect(Math.abs(onSquare.length / 2000 - 1)).toBeLessThan(0.1);
    roots.slice(0, 50).forEach(({ x }, strand) => expect(uvs[2 * strand]).toBeCloseTo(0.5 + x / 4, 5));
  });

  test("length variation, clumping, noise and curl do as documented, and leave the roots", () => {
    const styled = (style) => grow({ count: 1200, ...plain, ...style });
    const straight = styled({});
    const heights = styled({ lengthVariation: 0.4 }).tips.map(({ y }) => y);
    expect([Math.min(...heights), Math.max(...heights)]).toEqual([expect.closeTo(0.6), expect.closeTo(1)]);

    const cellsOf = ({ tips }) => new Set(tips.map(({ x, z }) => [x, z].map((v) => Math.round(20 * v)).join())).size;
    const clumped = styled({ clumping: 1 });
    expect(cellsOf(clumped)).toBeLessThan(0.5 * cellsOf(straight));

    const [calm, wild] = [0.02, 0.06].map((noise) => styled({ noise }));
    const strayOf = ({ tips }) => mean(tips.map((tip, strand) => Vector3.Distance(tip, straight.tips[strand])));
    expect(Math.abs(strayOf(calm) / 0.02 - 1)).toBeLessThan(0.4);
    expect(strayOf(wild) / strayOf(calm)).toBeCloseTo(3, 2);

    const [curl] = grow({ strands: [lawn()[60]], curl: 5, curlRadius: 0.2 }).curves;
    expect(Math.hypot(curl.at(-1).x, curl.at(-1).z)).toBeCloseTo(0.2 / 5, 4);
    const crossings = curl.slice(2).filter((point, index) => point.x * curl[index + 1].x < 0).length;
    expect(Math.abs(crossings - 10)).toBeLessThanOrEqual(2);
    for (const { roots } of [clumped, wild]) expect(roots.join()).toBe(straight.roots.join());
  });

  test("strands take the bone weights under their roots, from a scalp or another skin", () => {
    const skin = CreateGround("skin", { width: 1, height: 1 }, scene);
    const xs = [...skin.getVerticesData("position")].filter((_, at) => at % 3 === 0);
    skin.skeleton = new Skeleton("rig", "rig", scene);
    for (const name of ["left", "right"]) new Bone(name, skin.skeleton);
    skin.setVerticesData(
      "matricesIndices",
      xs.flatMap((x) => [+(x > 0), 0, 0, 0]),
    );
    skin.setVerticesData(
      "matricesWeights",
      xs.flatMap(() => [1, 0, 0, 0]),
    );
    const shareOfRight = ({ bones, weights }, strand) =>
      mean(range(4).map((rank) => bones[4 * strand + rank] * weights[4 * strand + rank])) * (4 / 255);
    for (const options of [{ scalp: skin }, { skin }]) {
      const { roots, binding } = grow({ count: 200, ...options });
      roots.forEach(({ x }, strand) => expect(Math.abs(shareOfRight(binding, strand) - x - 0.5)).toBeLessThan(0.02));
    }
    expect(shareOfRight(grow({ count: 9, skin, bone: "right" }).binding, 8)).toBe(1);
  });

  test("the tree finds what a search of all points finds", () => {
    const random = seededRandom(1);
    const points = new Float32Array(3 * 500).map(() => Math.round(9 * random()));
    const tree = new PointTree(points);
    for (let trial = 0; trial < 50; trial++) {
      const target = new Vector3(9 * random(), 9 * random(), 9 * random());
      tree.find(Float32Array.from(target.asArray()), 0, 3);
      const all = range(500).map((index) => Vector3.DistanceSquared(Vector3.FromArray(points, 3 * index), target));
      const nearest = all.sort((a, b) => a - b).slice(0, 3);
      expect([...tree.squaredDistances.slice(0, 3)]).toEqual(nearest.map((value) => expect.closeTo(value, 4)));
    }
  });
});

test("the volume hides a cap of hair from the head's side, and not from outside", () => {
  const volume = new HairVolume(grow({ strands: bobCurves(2000), count: 2000 }));
  const hidden = (x, toward) => {
    const at = volume.texelAt([x, 0, 0], 0);
    return (volume.texels[at + 3] + toward * 2 * (volume.texels[at] - 128)) / 255;
  };
  for (const side of [-1, 1]) {
    expect(hidden(1.2 * side, side)).toBeLessThan(0.1);
    expect(hidden(1.2 * side, -side)).toBeGreaterThan(0.6);
  }
});

describe("CreateHairCards", () => {
  const options = { strands: bobCurves(400), count: 4000, cardCount: 120, segmentCount: 5, atlasSize: 96 };
  const cards = CreateHairCards("cards", options, scene);
  const vectors = (kind, size = 3) => {
    const data = cards.getVerticesData(kind);
    return range(data.length / size).map((vertex) => Vector3.FromArray(data, size * vertex));
  };
  const [positions, normals, tangents] = [vectors("position"), vectors("normal"), vectors("tangent", 4)];

  test("has the cards asked for, with an orthonormal frame whose bitangent runs to the tip", () => {
    expect(positions.length).toBe(120 * 6 * 3);
    for (let vertex = 4; vertex < positions.length; vertex += 18) {
      const [normal, tangent] = [normals[vertex + 3], tangents[vertex + 3]];
      const along = positions[vertex + 6].subtract(positions[vertex]).normalize();
      expect([normal.length(), tangent.length(), normal.dot(tangent)]).toEqual(
        [1, 1, 0].map((x) => expect.closeTo(x, 4)),
      );
      expect(normal.cross(tangent).dot(along)).toBeGreaterThan(0.95);
      expect(normal.dot(positions[vertex + 3].normalizeToNew())).toBeGreaterThan(0.5);
    }
  });

  test("runs from the inner layer to the outer", () => {
    const uvs = cards.getVerticesData("uv");
    const layers = range(120).map((card) => Math.floor(3 * uvs[36 * card + 2]));
    expect(layers).toEqual(layers.toSorted());
    const radii = range(3).map((layer) =>
      mean(range(120).flatMap((card) => (layers[card] === layer ? positions[18 * card + 7].length() : []))),
    );
    expect(radii[0]).toBeLessThan(radii[1]);
    expect(radii[1]).toBeLessThan(radii[2]);
  });

  test("paints an atlas that thins outward, with shift, occlusion and root to tip", () => {
    const hair = cards.material.pluginManager.getPlugin("HairPlugin");
    const read = (texture, channel, where) => {
      const bytes = texture.getInternalTexture()._bufferView;
      return range(96 * 96).flatMap((at) => (where(at % 96, Math.floor(at / 96)) ? bytes[4 * at + channel] / 255 : []));
    };
    const alphas = range(3).map((layer) => mean(read(cards.material.albedoTexture, 3, (x) => x >> 5 === layer)));
    expect(alphas).toEqual(alphas.toSorted().reverse());
    expect(alphas[2]).toBeGreaterThan(0.15);
    for (const row of [10, 48, 80])
      expect(Math.abs(mean(read(hair.rootToTipTexture, 0, (_, y) => y === row)) - row / 96)).toBeLessThan(0.12);
    const shifts = read(hair.shiftTexture, 0, () => true);
    expect(mean(shifts)).toBeCloseTo(0.5, 1);
    expect(Math.max(...shifts) - Math.min(...shifts)).toBeGreaterThan(0.15);
    // From the lowest strand of a tile to the highest.
    const occlusions = read(hair.occlusionTexture, 0, () => true);
    expect([Math.min(...occlusions), Math.max(...occlusions)]).toEqual([0.72, 1].map((end) => expect.closeTo(end, 1)));
  });
});

describe.each([CreateHairStrands, CreateHairCards])("bad input to %p", (create) => {
  const far = CreateGround("far", {}, scene).bakeTransformIntoVertices(
    ball.getWorldMatrix().clone().setTranslationFromFloats(50, 0, 0),
  );
  test.each([
    ["needs strands", { strands: undefined }],
    ["strands has no curve with a length", { strands: [] }],
    ["strands has NaN at index 4", { strands: [[0, 0, 0, 0, NaN, 0]] }],
    ["strands has 4 numbers in positions", { strands: [[0, 0, 0, 1]] }],
    ["count must be", { count: 0.5 }],
    ["2000000 strands of 16 points pass the limit", { count: 2e6, pointCount: 16 }],
    ['unknown option "colour"', { colour: 1 }],
    ["eumelanin must be", { hair: { eumelanin: -1 } }],
    ["isEnabled must be", { hair: { isEnabled: "no" } }],
    ["scalp must be a Mesh", { scalp: "head" }],
    ['Mesh "far" has no surface near', { scalp: far }],
    ['bone "head" is not in the skeleton', { skin: ball, bone: "head" }],
  ])("%s", (message, options) => {
    const census = () => [scene.meshes, scene.materials, scene.textures, scene.geometries].map((list) => list.length);
    const before = census();
    const call = () => create("hair", { strands: lawn(), count: 200, ...options }, scene);
    expect(call).toThrow(new RegExp(`^${create.name}: .*${message}`));
    expect(census()).toEqual(before);
  });
});

test("strands are made on an engine that draws nothing, even on a scalp with a vertex that is not finite", () => {
  const scalp = CreateGround("scalp", { width: 4, height: 4, subdivisions: 8 }, scene);
  scalp.setVerticesData(
    "position",
    scalp.getVerticesData("position").map((value, at) => (at === 120 ? NaN : value)),
  );
  const hair = CreateHairStrands("hair", { strands: lawn(), scalp, count: 200 }, scene);
  expect(hair.getTotalVertices()).toBe(200 * 2 * 11);
  expect(hair.getVerticesData("position").every(Number.isFinite)).toBe(true);
  // Direct3D has no format of three 16-bit numbers.
  expect(Object.values(hair.geometry.getVertexBuffers()).filter((buffer) => buffer.getSize() === 3)).toEqual([]);
});
