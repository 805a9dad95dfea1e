// On WebGPU, shadow cascades take nine of the sixteen varyings that a device must offer, which leaves too few for fur or
// a stack of plugins. Five of the nine follow from the others, so they become private variables that each pixel fills in.
import { maxLights, type Insertion } from "./anchors.js";

/** Babylon puts a line break after the replacement, and would drop a semicolon that then starts a line. */
const derived = "((?:vDepthMetric\\d+_\\d|vPositionFromCamera\\d+);?)";

/** As shadowsVertex computes them. Not at each light's hook, which a shadows-only lightmap compiles out. */
function deriveCascades(): Insertion {
  const metric = (x: number, cascade: number) =>
    `vDepthMetric${x}_${cascade}=(light${x}.depthValues.x+cmDepthSign*fragmentInputs.vPositionFromLight${x}_${cascade}.z)/light${x}.depthValues.y;`;
  const lights = Array.from(
    { length: maxLights },
    (_, x) => `#if defined(LIGHT${x}) && defined(SHADOW${x}) && defined(SHADOWCSM${x})
vPositionFromCamera${x}=scene.view*vec4f(fragmentInputs.vPositionW,1.);${[0, 1, 2, 3].map((cascade) => metric(x, cascade)).join("")}
#endif\n`,
  );
  const sign = "#ifdef USE_REVERSE_DEPTHBUFFER\nlet cmDepthSign=-1.;\n#else\nlet cmDepthSign=1.;\n#endif\n";
  return { file: "pbrPixelShader", anchor: "CUSTOM_FRAGMENT_BEFORE_LIGHTS", code: sign + lights.join("") };
}

/** For WGSL. These come after all other insertions, whose reads of the varyings they change too. */
export const cascadeInsertions = (): Insertion[] => [
  deriveCascades(),
  ...["lightVxUboDeclaration", "lightUboDeclaration"].map((file) => ({
    file,
    anchor: "varying vDepthMetric{X}_0",
    pattern: `varying ${derived}`,
    code: "var<private> $1",
  })),
  { file: "shadowsVertex", anchor: ".vDepthMetric{X}_0", pattern: `vertexOutputs\\.${derived}`, code: "$1" },
  { file: "lightFragment", anchor: ".vDepthMetric{X}_0", pattern: `fragmentInputs\\.${derived}`, code: "$1" },
];
