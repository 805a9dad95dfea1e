import type { Look } from "./types.js";

/** 0.7 of PBR's reflectance is that of skin, whose index is 1.4. Files seldom hold a roughness that suits it. */
const skin = { specularIntensity: 0.7, roughness: 0.52, poreStrength: 0.5 } as const;

export const realistic: Look = {
  parts: [
    { roles: ["face", "nose", "skin"], skin },
    { roles: "body", skin: { ...skin, masksByColor: true } },
    { roles: "hair", hair: { keep: ["model"], model: "dEon" } },
    {
      roles: "eyes",
      eye: { onlyIfFound: true, catchLightSize: 0.1, catchLightSoftness: 0.5, lidShadow: 0.6, wetness: 1 },
    },
  ],
};
