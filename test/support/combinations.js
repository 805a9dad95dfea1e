// Seeded choices of features and scene settings. page/combination.js builds them.
import fc from "fast-check";

const oneOf = (words) => fc.constantFrom(...words.split(" "));
const someOf = (words, maxLength) => fc.subarray(words.split(" "), { maxLength });

const combinations = fc.record({
  model: oneOf("pbr toon toonPbr dota2 mtoon dEon doubleCylinder marschner scheuermann kajiyaKay toonHair"),
  additions: someOf("RimPlugin MatcapPlugin FacePlugin EyePlugin StrokesPlugin", 4),
  extra: oneOf("none hull creases edges screen facing fur strands cards"),
  lights: someOf("sun point spot sky area clustered environment", 3),
  shadow: oneOf("none plain poisson exponential pcf pcss cascaded"),
  shape: oneOf("still posed instances thin bare"),
  surface: oneOf("opaque cutOut blended twoSided layered"),
  settings: someOf("fog clip orthographic frozen logDepth rightHanded", 3),
  pass: oneOf("none ssao geometryBuffer glow mirror peeling depthPrePass"),
});

const isDrawable = ({ extra, lights, shape, settings, pass }) =>
  // Plain PBR draws nothing under these two.
  !(pass === "peeling" && lights.includes("clustered")) &&
  !(pass === "depthPrePass" && settings.includes("frozen")) &&
  // This is refused with an error.
  !(extra === "facing" && shape === "bare");

export const combinationOf = (seed) => fc.sample(fc.noBias(combinations).filter(isDrawable), { seed, numRuns: 1 })[0];

const plain = { model: "pbr", additions: [], extra: "none", lights: ["sun"], shadow: "none" };
const still = { shape: "still", surface: "opaque", settings: [], pass: "none" };

/** The combinations that ask most of the package's knowledge of Babylon. */
export const hardCombinations = [
  { model: "toon", extra: "hull", shadow: "cascaded" },
  { extra: "fur", lights: ["sun", "clustered"], shadow: "cascaded", surface: "cutOut", settings: ["fog", "clip"] },
  { extra: "strands", shadow: "cascaded", pass: "ssao" },
  { extra: "creases", shape: "bare", surface: "blended", pass: "peeling" },
].map((choices) => ({ ...plain, ...still, ...choices }));
