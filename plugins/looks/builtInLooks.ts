import { realistic } from "./realisticLook.js";
import type { Look } from "./types.js";

const decals = ["eyes", "brows", "mouth"] as const;
const skin = ["face", "nose", "skin"] as const;
const face = ["face", "body", "nose", ...decals] as const;

/** Hair cards stand at every angle, so a rim would be blotches on them. */
const cards = { materials: "*", onlyIfTransparent: true, rim: null };
/** On a floor or a wall a rim would be a broad band. */
const rim = { skipsFlatFaces: true };
const bake = { bake: true };
/** Lines keep their weight at any resolution, and thin out once the model is small in the view. */
const line = { units: "viewport", maxDistance: { timesModelSize: 2.5 }, albedoFromVertices: true } as const;

/** Flat colour has no highlights to explain a blue sky or a strong lamp, so it takes little of either. */
const limits = { maxBrightness: 1, lightColorInfluence: 0.25 };
const flat = { ...limits, environmentLean: 0.65, albedoLift: 0.45, darkLift: 1.3, normalDetail: 0.2 };

/** The normals of cards point every way, and would break the shade into blotches. Their strands give it a form. */
const celHair = { ...limits, model: "toon", backlightColor: [0.45, 0.3, 0.2] } as const;

const anime: Look = {
  toon: { ...flat, shadeColor: [0.5, 0.44, 0.62], shadeSaturation: 0.35, threshold: 0.32 },
  rim: {
    ...rim,
    blendMode: "multiply",
    color: [1.7, 1.6, 1.45],
    power: 3,
    softness: 0.02,
    threshold: 0.36,
    side: "lit",
  },
  outline: { ...line, width: 0.0034, albedoMix: 0.9 },
  parts: [
    { roles: skin, toon: { shadeColor: [0.76, 0.62, 0.7], shadeSaturation: 0.15, threshold: 0.15 }, rim: null },
    { roles: "body", toon: { shadeColor: [0.62, 0.5, 0.62], threshold: 0.22 } },
    {
      roles: face,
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
      roles: "hair",
      hair: { ...celHair, shadeColor: [0.6, 0.5, 0.62] },
      rim: null,
    },
    { roles: "metal", toon: { highlightColor: [0.9, 0.85, 0.7], highlightSize: 0.28, threshold: 0.35 } },
    { roles: decals, toon: { shadeColor: [0.8, 0.72, 0.85] }, rim: null, outline: null },
    { roles: "eyes", eye: { onlyIfFound: true } },
    { roles: "brows", onlyIfTransparent: true, face: { onlyIfFound: true, showThrough: 0.4 } },
    cards,
  ],
};

const comic: Look = {
  toon: {
    ...flat,
    threshold: 0.27,
    shadeColor: [0.52, 0.36, 0.52],
    shadeSaturation: 0.8,
    secondShadeColor: [0.1, 0.06, 0.17],
    secondThreshold: -0.68,
  },
  strokes: { pattern: "dots", size: 0.009, strength: 0.2 },
  rim: {
    ...rim,
    color: [0.3, 0.6, 1],
    albedoTint: 0.9,
    power: 3,
    softness: 0,
    threshold: 0.45,
    side: "backlight",
    lightInfluence: 1,
  },
  outline: { ...line, width: 0.0052, color: [0.003, 0.003, 0.006] },
  parts: [
    { roles: face, face: { onlyIfFound: true, shadowTexture: bake, featureShade: 0.35, fringeTexture: bake } },
    {
      roles: [...skin, "body"],
      toon: { threshold: 0.12, shadeColor: [0.66, 0.46, 0.56], shadeSaturation: 0.4, secondShadeColor: null },
      strokes: { strength: 0.1 },
      rim: null,
    },
    { roles: "hair", hair: { ...celHair, shadeColor: [0.48, 0.34, 0.5] }, rim: null, outline: { width: 0.0034 } },
    { roles: "metal", toon: { highlightColor: [1, 1, 1], highlightSize: 0.25 } },
    { roles: decals, toon: { threshold: 0.2, secondShadeColor: null }, strokes: null, rim: null, outline: null },
    { roles: "eyes", eye: { onlyIfFound: true } },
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
  strokes: { pattern: "brush", size: 0.085, strength: 0.2, colorVariation: 0.11 },
  rim: {
    ...rim,
    color: [0.2, 0.3, 0.45],
    albedoTint: 0.7,
    power: 2.5,
    softness: 0.6,
    side: "shaded",
    lightInfluence: 1,
  },
  outline: { ...line, width: 0.002, color: [0.2, 0.08, 0.06], albedoMix: 0.6 },
  parts: [
    {
      roles: face,
      face: { onlyIfFound: true, roundness: 0.45, featureShade: 0.35 },
      strokes: { size: 0.07, strength: 0.08, colorVariation: 0.04 },
    },
    { roles: skin, strokes: { size: 0.1, strength: 0.08, colorVariation: 0.02 } },
    { roles: "hair", hair: { ...celHair, rampTexture: { ramp: oils }, highlightColor: [0.3, 0.28, 0.2] }, rim: null },
    { roles: decals, strokes: null, rim: null, outline: null },
    { roles: "eyes", eye: { onlyIfFound: true, catchLightSoftness: 0.5 } },
    cards,
  ],
};

/** Deep blue shade, a warm terminator and a broad light side, which keep a figure readable from far above. */
// prettier-ignore
const warp = [[0, [0.03, 0.05, 0.16]], [0.48, [0.1, 0.08, 0.2]], [0.64, [0.5, 0.3, 0.28]], [0.84, [0.86, 0.76, 0.7]], [1, [1, 1, 0.96]]];

/** The same for skin, whose shade is warm and never so deep. */
// prettier-ignore
const skinWarp = [[0, [0.2, 0.12, 0.18]], [0.48, [0.32, 0.18, 0.2]], [0.62, [0.66, 0.44, 0.38]], [0.8, [0.88, 0.8, 0.76]], [1, [0.92, 0.9, 0.86]]];

/** What an imported hero's masks and material file have settled. A blend above 0 would flatten a painted mask. */
// prettier-ignore
const painted = [
  "diffuseWarpTexture", "specularBlendToFull", "specularExponentBlendToFull", "specularExponent", "specularScale",
  "tintBlendToFull", "rimBlendToFull", "rimScale", "rimColor",
] as const;
const unmasked = { onlyWithout: "dota2" } as const;

const hero: Look = {
  dota2: {
    keep: painted,
    diffuseWarpTexture: { ramp: warp },
    specularBlendToFull: 0.5,
    specularExponentBlendToFull: 1,
    specularExponent: 16,
    specularScale: 3,
    specularShadowing: 1,
    shadowTolerance: 0.65,
    tintBlendToFull: 0.1,
    rimBlendToFull: 1,
    rimScale: 0.6,
    rimColor: [1, 0.8, 0.5],
    ambientScale: 1.4,
    ambientColor: [0.03, 0.045, 0.08],
    ambientDirection: [0, -1, 0],
    objectTint: [1.04, 1, 0.94],
    illuminationScale: 1.1,
  },
  rim: {
    ...rim,
    color: [0.45, 0.7, 1],
    albedoTint: 0.9,
    intensity: 2,
    power: 3.5,
    side: "backlight",
    lightInfluence: 1,
  },
  outline: { ...line, width: 0.0016, color: [0.006, 0.006, 0.012] },
  parts: [
    { roles: face, face: { onlyIfFound: true, roundness: 0.45 } },
    { ...unmasked, roles: [...skin, "body", "hair"], dota2: { specularScale: 1, rimScale: 0.2 } },
    { ...unmasked, roles: [...skin, ...decals], dota2: { diffuseWarpTexture: { ramp: skinWarp } } },
    {
      ...unmasked,
      roles: "metal",
      dota2: { metalnessBlendToFull: 0.6, specularBlendToFull: 1, specularScale: 3, tintBlendToFull: 0 },
    },
    { ...unmasked, roles: "hair", onlyIfTransparent: true, hair: { model: "scheuermann" } },
    { ...unmasked, roles: decals, dota2: { rimBlendToFull: 0, specularBlendToFull: 0, selfIllumBlendToFull: 0.15 } },
    { roles: decals, rim: null, outline: null },
    { roles: "eyes", eye: { onlyIfFound: true } },
    cards,
  ],
};

/** The built-in looks, as JSON to start one's own from. */
export const Looks = { anime, comic, painterly, hero, realistic } as const;
