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

export const combinationOf = (seed) => fc.sample(fc.noBias(combinations), { seed, numRuns: 1 })[0];
