// WebGPU promises sixteen varyings. Babylon spends two on each shadow map and nine on cascades, which leaves too few for
// plugins. All follow from one position, so they become private variables that each pixel fills in.
import { defined, inFragment, inVertex, maxLights, when, type Insertion } from "./insertion.js";

/** Babylon puts a line break after the replacement, and would drop a semicolon that then starts a line. */
const derived = "((?:(?:vDepthMetric|vPositionFromLight)\\d+(?:_\\d)?|vPositionFromCamera\\d+);?)";

/** As shadowsVertex computes them. */
function derive(x: number): string {
  const project = (suffix: string, matrix: string) => `vPositionFromLight${x}${suffix}=${matrix}*cmShadowPosition;
vDepthMetric${x}${suffix}=(light${x}.depthValues.x+cmDepthSign*vPositionFromLight${x}${suffix}.z)/light${x}.depthValues.y;`;
  const cascade = (index: number) =>
    when(`SHADOWCSMNUM_CASCADES${x}>${index}`, project(`_${index}`, `cmCascades${x}[${index}]`));
  const cascades =
    defined(
      `SHADOWCSMUBO${x}`,
      `let cmCascades${x}=cascades${x}.lightMatrix;`,
      `let cmCascades${x}=uniforms.lightMatrix${x};`,
    ) + `vPositionFromCamera${x}=scene.view*cmShadowPosition;${[0, 1, 2, 3].map(cascade).join("")}`;
  return when(
    `defined(LIGHT${x}) && defined(SHADOW${x}) && !defined(SHADOWCUBE${x})`,
    defined(`SHADOWCSM${x}`, cascades, project("", `uniforms.lightMatrix${x}`)),
  );
}

/** For WGSL. Not at each light's hook, which a shadows-only lightmap compiles out. */
export function shadowVaryingInsertions(): Insertion[] {
  const lights = Array.from({ length: maxLights }, (_, x) => derive(x));
  const start =
    defined("USE_REVERSE_DEPTHBUFFER", "let cmDepthSign=-1.;", "let cmDepthSign=1.;") +
    "let cmShadowPosition=vec4f(fragmentInputs.vCmShadowPosition,1.);";
  const declare =
    "\n#ifndef CM_SHADOW_POSITION\n#define CM_SHADOW_POSITION\nvarying vCmShadowPosition: vec3f;\n#endif\n";
  return [
    inVertex("MAIN_END", defined("CM_SHADOW_POSITION", "vertexOutputs.vCmShadowPosition=worldPos.xyz;")),
    inFragment("BEFORE_LIGHTS", defined("CM_SHADOW_POSITION", start + lights.join(""))),
    ...["lightVxUboDeclaration", "lightUboDeclaration"].map((file) => ({
      file,
      anchor: "varying vDepthMetric{X}",
      pattern: `varying ${derived}(:[^;]+;)`,
      code: `${declare}var<private> $1$2`,
    })),
    { file: "shadowsVertex", anchor: ".vDepthMetric{X}", pattern: `vertexOutputs\\.${derived}`, code: "$1" },
    { file: "lightFragment", anchor: ".vDepthMetric{X}", pattern: `fragmentInputs\\.${derived}`, code: "$1" },
  ];
}
