// The text behind src/shading/skinInputs.ts.
import { beforeEachLight, defined, inFragment, maxLights, when, type InputText } from "./insertion.js";

/** Early enough for Babylon's own functions to read it. */
const declare = (condition: string, wgsl: boolean, size: number, name: string) =>
  wgsl
    ? inFragment("DEFINITIONS", when(condition, `var<private> ${name}:vec${size}f;`))
    : inFragment("BEGIN", when(condition, `highp vec${size} ${name};`));

export const specularLobes: InputText = (condition, wgsl) => {
  const ggx = (slope: string) => `normalDistributionFunction_TrowbridgeReitzGGX(NdotH, ${slope})`;
  const blend = `mix(${ggx("min(alphaG*cmLobes.x,1.)")},${ggx("min(alphaG*cmLobes.y,1.)")},cmLobes.z);`;
  const choose = `reflectivityOut.roughness=cmLobeRoughness(reflectivityOut.roughness );cmLobes=cmLobeSlopes();`;
  return [
    declare(condition, wgsl, 3, "cmLobes"),
    {
      file: "pbrPixelShader",
      anchor: "=reflectivityOut.microSurface;",
      code: `= reflectivityOut.microSurface;${when(condition, choose)}`,
    },
    {
      file: "pbrDirectLightingFunctions",
      anchor: "=normalDistributionFunction_TrowbridgeReitzGGX(NdotH,alphaG);",
      code: `=${when(condition, blend, `${ggx("alphaG")};`)}`,
    },
  ];
};

/** GLSL's varyings are read-only, so a macro puts a global in the place of each. */
function leadGlsl(x: number, depthPerZ: string): string {
  const [position, depth] = [`vPositionFromLight${x}`, `vDepthMetric${x}`];
  const move = (at: string) =>
    `{vec4 led=lightMatrix${x}${at}*cmLead;cm${position}${at}=${position}${at}+led;cm${depth}${at}=${depth}${at}+led.z*${depthPerZ};}`;
  const cascades = `for(int i=0;i<SHADOWCSMNUM_CASCADES${x};i++)${move("[i]")}`;
  return `${defined(`SHADOWCSM${x}`, cascades, move(""))}#define ${position} cm${position}\n#define ${depth} cm${depth}`;
}

/** See shadowVaryings.ts for these variables. */
function leadWgsl(x: number, depthPerZ: string): string {
  const move = (suffix: string, matrix: string) =>
    `{let led=${matrix}*cmLead;vPositionFromLight${x}${suffix}+=led;vDepthMetric${x}${suffix}+=led.z*${depthPerZ};}`;
  const cascades = [0, 1, 2, 3].map((index) =>
    when(`SHADOWCSMNUM_CASCADES${x}>${index}`, move(`_${index}`, `cmCascades${x}[${index}]`)),
  );
  return defined(`SHADOWCSM${x}`, cascades.join(""), move("", `uniforms.lightMatrix${x}`));
}

export const shadowLead: InputText = (condition, wgsl) => {
  const hasMap = (x: number) => `defined(LIGHT${x}) && defined(SHADOW${x}) && !defined(SHADOWCUBE${x})`;
  const copies = Array.from({ length: maxLights }, (_, x) => {
    const both = (size: string) => `vec4 cmvPositionFromLight${x}${size};float cmvDepthMetric${x}${size};`;
    return when(hasMap(x), defined(`SHADOWCSM${x}`, both(`[SHADOWCSMNUM_CASCADES${x}]`), both("")));
  });
  const lead = (x: number, member: (name: string) => string) => {
    const place = `${member("vLightData")}.xyz`;
    const toward = (direction: string) => `cmLead=vec4(cmShadowLead(normalize(${direction})),0.);`;
    const move = (sign: string) => (wgsl ? leadWgsl : leadGlsl)(x, `(${sign}1./${member("depthValues")}.y)`);
    return (
      defined(`DIRLIGHT${x}`, toward(`-${place}`), toward(`${place}-cmSurface.position`)) +
      when(hasMap(x), defined("USE_REVERSE_DEPTHBUFFER", move("-"), move("")))
    );
  };
  const leadEither = (x: number) => {
    const buffered = lead(x, (name) => `light${x}.${name}`);
    return wgsl
      ? buffered
      : defined(
          "CM_PLAIN_LIGHTS",
          lead(x, (name) => name + x),
          buffered,
        );
  };
  // Without uniform buffers, this other file declares the lights, under other names.
  const notePlainLights = {
    file: "lightFragmentDeclaration",
    anchor: "uniform vec4 vLightData{X};",
    pattern: "(uniform vec4 vLightData\\d+;)",
    code: `$1${when(`(${condition}) && !defined(CM_PLAIN_LIGHTS)`, "#define CM_PLAIN_LIGHTS")}`,
  };
  return [
    declare(condition, wgsl, 4, "cmLead"),
    ...(wgsl ? [] : [notePlainLights, inFragment("DEFINITIONS", when(condition, copies.join("")))]),
    ...beforeEachLight((x) => when(condition, defined(`SHADOW${x}`, leadEither(x)))),
    {
      file: "lightFragment",
      anchor: "computeShadowCube(",
      pattern: "(computeShadow\\w*Cube\\((?:fragmentInputs\\.)?vPositionW),",
      code: `$1${when(condition, "+cmLead.xyz")},`,
    },
  ];
};
