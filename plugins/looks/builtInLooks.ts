import type { Look } from "./look.js";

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
const line = { units: "viewport", maxDistance: { timesModelSize: 2.5 } };

const anime: Look = {
  toon: { shadeColor: [0.66, 0.56, 0.72], shadeSaturation: 0.5, maxBrightness: 1 },
  rim: { color: [0.22, 0.2, 0.17], power: 3, softness: 0.02, threshold: 0.36, side: "lit", lightInfluence: 1 },
  outline: { ...line, width: 0.0034, albedoMix: 0.9 },
  parts: [
    { materials: skin, toon: { shadeColor: [0.82, 0.6, 0.66] }, rim: null },
    {
      materials: face,
      face: {
        onlyIfFound: true,
        shadowTexture: bake,
        fringeTexture: bake,
        featureShade: 0.4,
        noseLightColor: [1.15, 1.2, 1.25],
      },
    },
    { materials: metal, toon: { highlightColor: [0.9, 0.85, 0.7], highlightSize: 0.28, threshold: 0.35 } },
    { materials: decals, toon: { shadeColor: [0.8, 0.72, 0.85] }, rim: null, outline: null },
    cards,
    { materials: eyes, eye: { onlyIfFound: true } },
  ],
};

const comic: Look = {
  toon: {
    threshold: 0.3,
    shadeColor: [0.42, 0.3, 0.5],
    shadeSaturation: 0.9,
    secondShadeColor: [0.03, 0.02, 0.06],
    secondThreshold: -0.45,
    maxBrightness: 1.1,
  },
  strokes: { pattern: "dots", size: 0.009, strength: 0.25 },
  rim: {
    color: [0.45, 0.8, 1],
    blendMode: "mix",
    power: 2,
    softness: 0,
    threshold: 0.3,
    side: "backLight",
    lightInfluence: 1,
  },
  outline: { ...line, width: 0.006, color: [0.003, 0.003, 0.006] },
  parts: [
    { materials: face, face: { onlyIfFound: true, roundness: 0.5, featureShade: 0.5, fringeTexture: bake } },
    { materials: metal, toon: { highlightColor: [1, 1, 1], highlightSize: 0.25 } },
    { materials: decals, toon: { secondShadeColor: null }, strokes: null, rim: null, outline: null },
    cards,
    { materials: eyes, eye: { onlyIfFound: true } },
  ],
};

const painterly: Look = {
  toon: {
    // Cool shade, a saturated terminator and warm light, as oil painters lay them.
    rampTexture: {
      ramp: [
        [0.15, [0.4, 0.4, 0.75]],
        [0.42, [0.5, 0.36, 0.62]],
        [0.56, [0.86, 0.5, 0.46]],
        [0.68, [0.96, 0.84, 0.76]],
        [0.88, [1, 1, 0.94]],
      ],
    },
    maxBrightness: 1.1,
  },
  strokes: { pattern: "brush", size: 0.06, strength: 0.25, colorVariation: 0.11 },
  rim: { color: [0.16, 0.24, 0.34], power: 2.5, softness: 0.5, side: "shaded", lightInfluence: 1 },
  outline: { ...line, width: 0.0014, color: [0.2, 0.08, 0.06], albedoMix: 0.6 },
  parts: [
    { materials: face, face: { onlyIfFound: true, roundness: 0.15 } },
    { materials: skin, strokes: { size: 0.08, strength: 0.16, colorVariation: 0.04 } },
    { materials: decals, strokes: null, rim: null, outline: null },
    cards,
    { materials: eyes, eye: { onlyIfFound: true, catchLightSoftness: 0.5 } },
  ],
};

const hero: Look = {
  dota2: {
    diffuseWarpTexture: {
      ramp: [
        [0, [0.05, 0.06, 0.14]],
        [0.45, [0.2, 0.14, 0.22]],
        [0.6, [0.66, 0.46, 0.38]],
        [0.8, [0.95, 0.88, 0.8]],
        [1, [1, 1, 0.96]],
      ],
    },
    specularBlendToFull: 0.6,
    specularExponentBlendToFull: 1,
    specularExponent: 14,
    specularScale: 4,
    specularShadowing: 1,
    tintBlendToFull: 0.3,
    rimBlendToFull: 1,
    rimScale: 2,
    rimColor: [1, 0.85, 0.6],
    ambientScale: 0.7,
    illuminationScale: 1.15,
  },
  rim: { color: [0.25, 0.55, 1], intensity: 1.6, power: 2.5, side: "backLight", lightInfluence: 1 },
  outline: { ...line, width: 0.0016, color: [0.006, 0.006, 0.012] },
  parts: [
    { materials: face, face: { onlyIfFound: true, roundness: 0.15 } },
    {
      materials: metal,
      dota2: { metalnessBlendToFull: 0.6, specularBlendToFull: 1, specularScale: 3, tintBlendToFull: 0 },
    },
    { materials: hair, dota2: { specularExponent: 24, specularScale: 7 } },
    {
      materials: decals,
      dota2: { rimBlendToFull: 0, specularBlendToFull: 0, selfIllumBlendToFull: 0.15 },
      rim: null,
      outline: null,
    },
    cards,
    { materials: eyes, eye: { onlyIfFound: true } },
  ],
};

/** The built-in looks, as JSON to start one's own from. */
export const Looks = { anime, comic, painterly, hero } as const;
