// WebGPU promises sixteen varyings. Babylon spends nine on cascades and two on any other shadow map, which leaves too few
// for plugins. All follow from one position, so they become private variables that each pixel fills in. A single plain
// map would gain little, and is still interpolated unless CM_MANY_SHADOWS is set.
import { defined, inFragment, inVertex, maxLights, when, type Insertion } from "./insertion.js";

const plainName = "(?:vDepthMetric|vPositionFromLight)\\d+";
const cascadeName = `(?:${plainName}_\\d|vPositionFromCamera\\d+)`;
/** Babylon puts a line break after the replacement, and would drop a semicolon that then starts a line. */
const anyName = `((?:${cascadeName}|${plainName});?)`;
const type = ":[^;]+;";

const forEachMap = (code: (x: number) => string) =>
  Array.from({ length: maxLights }, (_, x) =>
    when(`defined(LIGHT${x}) && defined(SHADOW${x}) && !defined(SHADOWCUBE${x})`, code(x)),
  ).join("");

const plainNames = (x: number) => [`vPositionFromLight${x}`, `vDepthMetric${x}`];

// The space after `vertexOutputs` and `fragmentInputs` keeps the patterns below from renaming these.
const pass = (x: number) =>
  defined(
    `SHADOWCSM${x}`,
    "",
    plainNames(x)
      .map((name) => `vertexOutputs .${name}=${name};`)
      .join(""),
  );

/** As shadowsVertex computes them. */
function fill(x: number): string {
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
  const received = plainNames(x)
    .map((name) => `${name}=fragmentInputs .${name};`)
    .join("");
  return defined(
    `SHADOWCSM${x}`,
    cascades,
    defined("CM_MANY_SHADOWS", project("", `uniforms.lightMatrix${x}`), received),
  );
}

/** For WGSL. Not at each light's hook, which a shadows-only lightmap compiles out. */
export function shadowVaryingInsertions(): Insertion[] {
  const start =
    defined("USE_REVERSE_DEPTHBUFFER", "let cmDepthSign=-1.;", "let cmDepthSign=1.;") +
    "let cmShadowPosition=vec4f(fragmentInputs.vCmShadowPosition,1.);";
  const declare =
    "\n#ifndef CM_SHADOW_POSITION\n#define CM_SHADOW_POSITION\nvarying vCmShadowPosition: vec3f;\n#endif\n";
  const write = defined("CM_SHADOW_POSITION", "vertexOutputs.vCmShadowPosition=worldPos.xyz;");
  return [
    inVertex("MAIN_END", write + defined("CM_MANY_SHADOWS", "", forEachMap(pass))),
    inFragment("BEFORE_LIGHTS", defined("CM_SHADOW_POSITION", start) + forEachMap(fill)),
    ...["lightVxUboDeclaration", "lightUboDeclaration"].flatMap((file) => [
      {
        file,
        anchor: "varying vDepthMetric{X}_0",
        pattern: `varying (${cascadeName}${type})`,
        code: `${declare}var<private> $1`,
      },
      {
        file,
        anchor: "varying vDepthMetric{X}:",
        pattern: `varying (?=(${plainName}${type}))(${plainName}${type})`,
        code: `${defined("CM_MANY_SHADOWS", declare, "varying $1")}var<private> $2`,
      },
    ]),
    { file: "shadowsVertex", anchor: ".vDepthMetric{X}", pattern: `vertexOutputs\\.${anyName}`, code: "$1" },
    { file: "lightFragment", anchor: ".vDepthMetric{X}", pattern: `fragmentInputs\\.${anyName}`, code: "$1" },
  ];
}
