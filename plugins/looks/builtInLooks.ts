import type { Look } from "./types.js";

// Exporters agree on little but these words. Those in Japanese are face, eye, pupil, brow, lash, mouth and hair.
const eyes = ["*eye*", "*iris*", "*目*", "*瞳*"];
const decals = [...eyes, "*brow", "*brows*", "*lash", "*lashes*", "*mouth*", "*faceline*", "*眉*", "*睫*", "*口*"];
const skin = ["*face*", "*head*", "*skin*", "*顔*"];
const face = [...skin, "*body*", ...decals];
const hair = ["*hair*", "*髪*"];
const metal = ["*metal*", "*gold*", "*steel*", "*armor*", "*armour*"];

/** Hair cards stand at every angle, so a rim would be blotches on them. */
const cards = { materials: "*", onlyIfTransparent: true, rim: null };
const bake = { bake: true };
/** Lines keep their weight at any resolution, and thin out once the model is small in the view. */
const line = { units: "viewport", maxDistance: { timesModelSize: 2.5 }, albedoFromVertices: true } as const;

/** Flat colour has no highlights to explain a blue sky or a strong lamp, so it takes little of either. */
const limits = { maxBrightness: 1, lightColorInfluence: 0.25 };
const flat = { ...limits, environmentLean: 0.65, albedoLift: 0.8 };

/** The normals of cards point every way, and would break the shade into blotches. Their strands give it a form. */
const celHair = { ...limits, model: "toon", backlightColor: [0.45, 0.3, 0.2] } as const;
const hairCards = { materials: hair, onlyIfTransparent: true };

const anime: Look = {
  toon: { ...flat, shadeColor: [0.72, 0.6, 0.74], shadeSaturation: 0.45, threshold: 0.15 },
  rim: { color: [0.22, 0.2, 0.17], power: 3, softness: 0.02, threshold: 0.36, side: "lit", lightInfluence: 1 },
  outline: { ...line, width: 0.0034, albedoMix: 0.9 },
  parts: [
    { materials: skin, toon: { shadeColor: [0.84, 0.66, 0.72], shadeSaturation: 0.35 }, rim: null },
    {
      materials: face,
      face: {
        onlyIfFound: true,
        shadowTexture: bake,
        fringeTexture: bake,
        fringeDistance: 0.17,
        featureShade: 0.4,
        noseLightColor: [1.15, 1.2, 1.25],
      },
    },
    {
      materials: hair,
      hair: { ...celHair, shadeColor: [0.7, 0.56, 0.66] },
      rim: null,
    },
    { materials: metal, toon: { highlightColor: [0.9, 0.85, 0.7], highlightSize: 0.28, threshold: 0.35 } },
    { materials: decals, toon: { shadeColor: [0.8, 0.72, 0.85] }, rim: null, outline: null },
    { materials: eyes, eye: { onlyIfFound: true } },
    cards,
  ],
};

const comic: Look = {
  toon: {
    ...flat,
    threshold: 0.32,
    shadeColor: [0.52, 0.36, 0.52],
    shadeSaturation: 0.8,
    secondShadeColor: [0.1, 0.06, 0.17],
    secondThreshold: -0.68,
  },
  strokes: { pattern: "dots", size: 0.009, strength: 0.22 },
  rim: {
    color: [0.12, 0.34, 0.55],
    power: 2.5,
    softness: 0,
    threshold: 0.4,
    side: "backlight",
    lightInfluence: 1,
  },
  outline: { ...line, width: 0.0065, color: [0.003, 0.003, 0.006] },
  parts: [
    { materials: face, face: { onlyIfFound: true, roundness: 0.7, featureShade: 0.4, fringeTexture: bake } },
    {
      materials: skin,
      toon: { threshold: 0.2, shadeColor: [0.7, 0.46, 0.56], shadeSaturation: 0.6, secondShadeColor: null },
      strokes: { strength: 0.16 },
      rim: null,
    },
    { ...hairCards, hair: { ...celHair, shadeColor: [0.48, 0.34, 0.5] } },
    { materials: metal, toon: { highlightColor: [1, 1, 1], highlightSize: 0.25 } },
    { materials: decals, toon: { threshold: 0.2, secondShadeColor: null }, strokes: null, rim: null, outline: null },
    { materials: eyes, eye: { onlyIfFound: true } },
    cards,
  ],
};

/** Cool shade, a saturated terminator and warm light, as oil painters lay them. */
// prettier-ignore
const oils = [[0.15, [0.4, 0.4, 0.66]], [0.45, [0.54, 0.38, 0.56]], [0.6, [0.82, 0.48, 0.44]], [0.76, [0.9, 0.74, 0.66]], [0.96, [1, 1, 0.94]]];

const painterly: Look = {
  toon: {
    ...flat,
    rampTexture: { ramp: oils },
    softness: 1,
    maxBrightness: 1.1,
    environmentLean: 0.45,
    albedoLift: 0.5,
  },
  strokes: { pattern: "brush", size: 0.085, strength: 0.2, colorVariation: 0.15 },
  rim: { color: [0.14, 0.2, 0.3], power: 2.5, softness: 0.6, side: "shaded", lightInfluence: 1 },
  outline: { ...line, width: 0.002, color: [0.2, 0.08, 0.06], albedoMix: 0.6 },
  parts: [
    {
      materials: face,
      face: { onlyIfFound: true, roundness: 0.2, featureShade: 0.35 },
      strokes: { size: 0.07, strength: 0.16, colorVariation: 0.08 },
    },
    { materials: skin, strokes: { size: 0.1, colorVariation: 0.05 } },
    { ...hairCards, hair: { ...celHair, rampTexture: { ramp: oils }, highlightColor: [0.3, 0.28, 0.2] } },
    { materials: decals, strokes: null, rim: null, outline: null },
    { materials: eyes, eye: { onlyIfFound: true, catchLightSoftness: 0.5 } },
    cards,
  ],
};

/** Deep blue shade, a warm terminator and a broad light side, which keep a figure readable from far above. */
// prettier-ignore
const warp = [[0, [0.03, 0.05, 0.16]], [0.48, [0.1, 0.08, 0.2]], [0.64, [0.5, 0.3, 0.28]], [0.84, [0.86, 0.76, 0.7]], [1, [1, 1, 0.96]]];

const hero: Look = {
  dota2: {
    diffuseWarpTexture: { ramp: warp },
    specularBlendToFull: 0.6,
    specularExponentBlendToFull: 1,
    specularExponent: 16,
    specularScale: 5,
    specularShadowing: 1,
    shadowTolerance: 0.65,
    tintBlendToFull: 0.2,
    rimBlendToFull: 1,
    rimScale: 1.6,
    rimColor: [1, 0.8, 0.5],
    ambientScale: 1.15,
    objectTint: [1.08, 1, 0.9],
    illuminationScale: 1.1,
  },
  rim: { color: [0.2, 0.5, 1], intensity: 1.8, power: 2, side: "backlight", lightInfluence: 1 },
  outline: { ...line, width: 0.0016, color: [0.006, 0.006, 0.012] },
  parts: [
    { materials: face, face: { onlyIfFound: true, roundness: 0.3 }, dota2: { specularScale: 1.5 } },
    {
      materials: metal,
      dota2: { metalnessBlendToFull: 0.6, specularBlendToFull: 1, specularScale: 3, tintBlendToFull: 0 },
    },
    { materials: hair, hair: { model: "scheuermann" } },
    {
      materials: decals,
      dota2: { rimBlendToFull: 0, specularBlendToFull: 0, selfIllumBlendToFull: 0.15 },
      rim: null,
      outline: null,
    },
    { materials: eyes, eye: { onlyIfFound: true } },
    cards,
  ],
};

/** The built-in looks, as JSON to start one's own from. */
export const Looks = { anime, comic, painterly, hero } as const;
