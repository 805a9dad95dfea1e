// A head layered as VRoid Studio layers its avatars: a masked skin, then iris, highlight, lashes and brows blended in
// render queues on one shell, under blended hair that writes depth. The parts are listed in the worst order, and
// share their bounds, so that only the queues can sort them.
import { ball, gltf, image, mtoon, surface, vrm0 } from "./mtoonFiles.js";

const clamp = (x) => Math.min(Math.max(x, 0), 1);
/** 1 inside an ellipse, with a soft edge. Both eyes are painted from u = distance to the nose. */
const disc = (u, v, [x, y], [wide, high]) => clamp(12 * (1 - Math.hypot((u - x) / wide, (v - y) / high)));
const pair = (paint) => image((u, v) => paint(Math.abs(u - 0.5), v, u), 256, 128);
const arc = (u, v, y, [wide, high], weight) =>
  disc(u, v, [0.24, y], [wide, high]) * (1 - disc(u, v, [0.235, y + weight], [wide, high]));

const images = [
  pair((_, v, u) => {
    const glint = (x) => disc(u, v, [x, 0.5], [0.035, 0.07]) + 0.6 * disc(u, v, [x + 0.06, 0.72], [0.025, 0.04]);
    return [255, 255, 255, 255 * clamp(glint(0.24) + glint(0.7))];
  }),
  pair((u, v) => [70, 40, 50, 235 * clamp(arc(u, v, 0.55, [0.17, 0.25], 0.08) + arc(u, v, 0.24, [0.15, 0.12], 0.04))]),
  pair((u, v) => {
    const shade = (0.2 + clamp(2.5 * (v - 0.4))) * (1 - 0.7 * disc(u, v, [0.23, 0.58], [0.04, 0.1]));
    return [50 * shade, 150 * shade, 210 * shade, 255 * disc(u, v, [0.23, 0.58], [0.095, 0.24])];
  }),
  pair((u, v) => [250, 250, 255, 255 * disc(u, v, [0.24, 0.58], [0.15, 0.25])]),
  image(
    (u, v) => {
      const lock = Math.abs(((u * 22) % 1) - 0.5);
      return [235 - 50 * lock, 130 - 60 * lock, 110 - 30 * lock, 255 * clamp(10 * (1 - 0.4 * lock - v)) * +(v > 0.01)];
    },
    256,
    128,
  ),
  image((u, v) => Array(3).fill(110 * arc(u / 2, v, 0.5, [0.24, 0.32], 0.07)), 64),
];

const face = (radius) => ball(radius, [0, 0, 0], [-0.8, 0.8], [0.25, -0.55]);
// Hair that writes depth hides later layers even where it is clear, so the fringe ends just over the brows.
const hair = surface(
  (u, v) => {
    const turn = Math.PI * (2 * u - 1);
    const fall = v * (1.42 + 1.1 * clamp(3 * (Math.abs(turn) - 0.75)));
    const normal = [Math.sin(turn) * Math.sin(fall), Math.cos(fall), Math.cos(turn) * Math.sin(fall)];
    return [normal.map((value) => 1.1 * value), normal];
  },
  48,
  16,
);
const skin = [1, 0.87, 0.8, 1];
const layers = [
  { name: "Highlight", shape: face(1.012), texture: 0, blend: 2, offset: 0 },
  { name: "Lashes", shape: face(1.012), texture: 1, blend: 2, offset: -1 },
  { name: "Iris", shape: face(1.012), texture: 2, blend: 2, offset: -2 },
  { name: "Hair", shape: hair, texture: 4, blend: 3, offset: 0 },
  { name: "EyeWhite", shape: face(1.006), texture: 3, blend: 1, offset: 0 },
  { name: "Skin", shape: ball(), color: skin, blend: 0, offset: 0 },
];
const shade = [0.92, 0.72, 0.76];
const ink = [0.4, 0.15, 0.2];

export const headVrm0 = gltf(
  layers.map(({ name, shape, texture, color = [1, 1, 1, 1], blend, offset }) => [
    shape,
    vrm0({
      name,
      renderQueue: [2000, 2450, 3500, 2501][blend] + 250 * offset,
      keywordMap: [{}, { _ALPHATEST_ON: true }, { _ALPHABLEND_ON: true }, { _ALPHABLEND_ON: true }][blend],
      floats: {
        _BlendMode: blend,
        _ZWrite: +(blend !== 2),
        _ShadeShift: -0.2,
        _RimLightingMix: 1,
        _OutlineWidthMode: +(name === "Skin"),
        _OutlineWidth: 1.5,
        _OutlineColorMode: 1,
      },
      vectors: { _Color: color, _ShadeColor: [...shade, 1], _OutlineColor: [...ink, 1] },
      textures: { _MainTex: texture, _ShadeTexture: texture, _SphereAdd: name === "Hair" ? 5 : undefined },
    }),
  ]),
  images,
);

const linear = (color) => color.map((value) => value ** 2.2);

export const headVrm1 = gltf(
  layers.map(({ name, shape, texture: index, color = [1, 1, 1, 1], blend, offset }) => {
    const texture = index === undefined ? undefined : { index };
    const properties = {
      transparentWithZWrite: blend === 3,
      renderQueueOffsetNumber: offset,
      shadeColorFactor: linear(shade),
      shadeMultiplyTexture: texture,
      shadingShiftFactor: 0.14,
      matcapTexture: name === "Hair" ? { index: 5 } : undefined,
      matcapFactor: [1, 1, 1],
      parametricRimColorFactor: name === "Hair" ? [0.3, 0.2, 0.1] : undefined,
      outlineWidthMode: name === "Skin" || name === "Hair" ? "worldCoordinates" : "none",
      outlineWidthFactor: 0.015,
      outlineColorFactor: linear(ink),
    };
    const alphaMode = ["OPAQUE", "MASK", "BLEND", "BLEND"][blend];
    return [shape, mtoon(properties, { name, color: linear(color), texture, alphaMode })];
  }),
  images,
);
