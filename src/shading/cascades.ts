// On WebGPU, shadow cascades take nine of the sixteen varyings that a device must offer, which leaves too few for fur or
// a stack of plugins. Five of the nine follow from the others, so they become private variables that each pixel fills in.
import type { Insertion } from "./anchors.js";

/** Babylon puts a line break after the replacement, and would drop a semicolon that then starts a line. */
const derived = "((?:vDepthMetric\\d+_\\d|vPositionFromCamera\\d+);?)";

/** As shadowsVertex computes them, for light `x`. It must run before any plugin reads them. */
export function deriveCascades(x: number): string {
  const metrics = (sign: string) =>
    [0, 1, 2, 3]
      .map((cascade) => `${x}_${cascade}`)
      .map(
        (suffix) =>
          `vDepthMetric${suffix}=(light${x}.depthValues.x${sign}fragmentInputs.vPositionFromLight${suffix}.z)/light${x}.depthValues.y;`,
      )
      .join("");
  return `#if defined(SHADOW${x}) && defined(SHADOWCSM${x})
vPositionFromCamera${x}=scene.view*vec4f(fragmentInputs.vPositionW,1.);
#ifdef USE_REVERSE_DEPTHBUFFER\n${metrics("-")}\n#else\n${metrics("+")}\n#endif\n#endif\n`;
}

/** For WGSL. These come after all other insertions, whose reads of the varyings they change too. */
export const cascadeInsertions: readonly Insertion[] = [
  ...["lightVxUboDeclaration", "lightUboDeclaration"].map((file) => ({
    file,
    anchor: "varying vDepthMetric{X}_0",
    pattern: `varying ${derived}`,
    code: "var<private> $1",
  })),
  { file: "shadowsVertex", anchor: ".vDepthMetric{X}_0", pattern: `vertexOutputs\\.${derived}`, code: "$1" },
  { file: "lightFragment", anchor: ".vDepthMetric{X}_0", pattern: `fragmentInputs\\.${derived}`, code: "$1" },
];
