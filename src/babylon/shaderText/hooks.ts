// The places where plugins' hooks run. Statements are written once: `@` marks a uniform and `%` a varying, which WGSL
// reaches through a struct.
import { beforeEachLight, defined, when, type Dialect, type Insertion, type Stage } from "./insertion.js";

/** The functions that a plugin may define, as `<prefix>_<hook>`, in the order in which they run. */
export const hooks = {
  vertex: ["deform", "displace"],
  fragment: ["uv", "surface", "aimLight", "adjustLight", "light", "compose", "finish", "output"],
} as const;

export type Hook = (typeof hooks)[Stage][number];

const active = (code: string) => defined("CM_ACTIVE", code);
const modelled = (code: string) => defined("CM_MODEL", code);

function vertexInsertions(definitions: string, call: (hook: Hook) => string, { wgsl }: Dialect): Insertion[] {
  const hiddenColor = (code: string) => when("defined(CM_VERTEX_COLOR) && !defined(VERTEXCOLOR)", code);
  const read = (field: string, name: string, variable: string, fallback: string) =>
    defined(name, `cmVertex.${field}=${variable};`, `cmVertex.${field}=${fallback};`);
  const deform =
    "cmVertex.position=positionUpdated;" +
    read("normal", "NORMAL", "normalUpdated", "vec3(0.)") +
    read("uv", "UV1", "uvUpdated", "vec2(0.)") +
    read("uvB", "UV2", "uv2Updated", "vec2(0.)") +
    read("color", "VERTEXCOLOR", "colorUpdated", "vec4(1.)") +
    hiddenColor(`cmVertex.color=${wgsl ? "vertexInputs." : ""}color;`) +
    `${call("deform")}positionUpdated=cmVertex.position;${defined("NORMAL", "normalUpdated=cmVertex.normal;")}`;
  const displace = `cmVertex.world=finalWorld;cmVertex.worldPosition=worldPos.xyz;${call("displace")}
worldPos=vec4(cmVertex.worldPosition,worldPos.w);%vPositionW=worldPos.xyz;`;
  const file = "pbrVertexShader";
  return [
    {
      file,
      anchor: "CUSTOM_VERTEX_DEFINITIONS",
      code: active(hiddenColor(wgsl ? "attribute color: vec4f;" : "attribute vec4 color;") + definitions),
    },
    { file, anchor: "CUSTOM_VERTEX_UPDATE_NORMAL", code: active(deform) },
    { file, anchor: "CUSTOM_VERTEX_UPDATE_WORLDPOS", code: active(displace) },
  ];
}

/** Runs before Babylon evaluates light `x`, which is the only place where its index, and so its kind, is known. */
function noteLight(x: number, { wgsl, hasUniformBuffers }: Dialect): string {
  const light = (member: string) => (hasUniformBuffers ? `light${x}.${member}` : member + x);
  const color = `diffuse${x}.rgb*@vLightingIntensity.x`;
  const texture = (name: string) => (wgsl ? `${name},${name}Sampler` : name);
  // The form factor of a surface that faces the light. The view only orients the integral; it must not be the normal.
  const area = (suffix: string, emission: string) =>
    `cmLight.color=PI*${color}*computeAreaPreLightingInfo${suffix}(${texture("areaLightsLTC1Sampler")},` +
    `${texture("areaLightsLTC2Sampler")},${emission}normalize(cmLight.direction+vec3(.31,.53,.17)),cmLight.direction,` +
    `%vPositionW,${light("vLightData")}${wgsl ? ".xyz" : ""},${light("vLightWidth")}.xyz,${light("vLightHeight")}.xyz,1.).areaLightDiffuse;`;
  const projection = `computeProjectionTextureDiffuseLighting(${texture(`projectionLightTexture${x}`)},@textureProjectionMatrix${x},%vPositionW)`;
  return `#if defined(CLUSTLIGHT${x}) || defined(LIGHTMAP) && defined(LIGHTMAPEXCLUDED${x})
#elif defined(HEMILIGHT${x})
cmAddSky(${light("vLightData")}.xyz,${color},${light("vLightGround")}*@vLightingIntensity.x);
#elif defined(AREALIGHT${x})${when(
    "defined(AREALIGHTUSED) && defined(AREALIGHTSUPPORTED)",
    `cmLight.direction=cmNormalize(${light("vLightData")}.xyz-%vPositionW);` +
      defined(
        `RECTAREALIGHTEMISSIONTEXTURE${x}`,
        area("WithTexture", `${texture(`rectAreaLightEmissionTexture${x}`)},`),
        area("", ""),
      ) +
      "cmShadeLight(cmLight.direction,cmLight.color,1.,false);",
  )}#else
cmIsLightPending=true;cmLight.color=${color};${defined(`SHADOW${x}`, `cmHasShadowMap=true;cmShadowFloor=${light("shadowsInfo")}.x;`)}${defined(`PROJECTEDLIGHTTEXTURE${x}`, `cmLight.color*=${projection};`)}#endif`;
}

// GLSL leaves derivatives and mipmapped reads undefined once a neighbouring pixel is discarded, so there `cmDiscard`
// waits for the end. WGSL keeps a discarded pixel running for its neighbours.
const declareDiscard = (wgsl: boolean) =>
  wgsl ? "fn cmDiscard(){discard;}" : "bool cmIsDiscarded=false;void cmDiscard(){cmIsDiscarded=true;}";
export const lateDiscard = (wgsl: boolean): string => (wgsl ? "" : "if(cmIsDiscarded){discard;}");

/** Has Babylon's own alpha test and clip planes wait too, since plugins take derivatives after them. */
const stockDiscardInsertions = (): Insertion[] =>
  [
    ["pbrBlockAlbedoOpacity", "ALPHATESTVALUE)", "(ALPHATESTVALUE\\))\\s*discard;"],
    ["clipPlaneFragment", "fClipDistance>0.0)", "(fClipDistance\\d?>0\\.0\\))\\s*\\{discard;\\}"],
  ].map(([file, anchor, pattern]) => ({
    file,
    anchor,
    pattern,
    code: `$1 {${defined("CM_ACTIVE", "cmDiscard();", "discard;")}}`,
  }));

function fragmentInsertions(definitions: string, call: (hook: Hook) => string, dialect: Dialect): Insertion[] {
  const { wgsl } = dialect;
  const irradianceMap = when(
    "defined(USEIRRADIANCEMAP) && defined(REFLECTIONMAP_3D)",
    (wgsl
      ? "fn cmIrradianceMap(n:vec3f)->vec3f{var texel=textureSampleLevel(irradianceSampler,irradianceSamplerSampler,n,0.);"
      : "vec3 cmIrradianceMap(vec3 n){vec4 texel=textureLod(irradianceSampler,n,0.);") +
      defined("RGBDREFLECTION", "texel=vec4(fromRGBD(texel),1.);") +
      defined("GAMMAREFLECTION", `texel=vec4(toLinearSpace${wgsl ? "Vec3" : ""}(texel.rgb),1.);`) +
      "return texel.rgb;}",
  );
  const prepareLight = `${wgsl ? "fn" : "void"} cmPrepareLight()`;
  const shadeLight =
    `${prepareLight}{${call("aimLight")}cmLight.facing=dot(cmSurface.normal,cmLight.direction);${call("adjustLight")}}\n` +
    (wgsl
      ? "#define DISABLE_UNIFORMITY_ANALYSIS\nfn cmShadeLight(l:vec3f,color:vec3f,shadow:f32,isClustered:bool)"
      : "void cmShadeLight(vec3 l,vec3 color,float shadow,bool isClustered)") +
    `{cmLight=CmLight(l,color,0.,shadow,isClustered);cmPrepareLight();${call("light")}}`;

  const uv = `cmSurface.position=%vPositionW;cmSurface.toEye=cmViewDirection(%vPositionW);
cmSurface.geometricNormal=geometricNormalW;cmSurface.uvOffset=uvOffset;
${call("uv")}uvOffset=cmSurface.uvOffset;`;
  const surface = `cmSurface.uvOffset=uvOffset;cmSurface.normal=normalW;cmSurface.albedo=surfaceAlbedo;cmSurface.alpha=alpha;
${call("surface")}normalW=cmSurface.normal;surfaceAlbedo=cmSurface.albedo;alpha=cmSurface.alpha;
cmBeginLights();${wgsl ? "var" : "bool"} cmIsLightPending=false;${defined("DEPTHPREPASS", lateDiscard(wgsl))}`;

  // Zeroing a stock term lets the compiler drop the code behind it. A clear coat dims the layers below it.
  const dropStockDiffuse = modelled("info.diffuse=vec3(0.);");
  const shade = (color: string, rest: string) =>
    `cmShadeLight(preInfo.L,${color}*preInfo.attenuation${defined("CLEARCOAT", "*info.clearCoat.w")},${rest});`;
  const directLight = `if(cmIsLightPending){${shade("cmLight.color", "shadow,false")}}cmIsLightPending=false;cmHasShadowMap=false;cmShadowFloor=0.;`;
  const clusteredLight = shade("light.vLightDiffuse.rgb*@vLightingIntensity.x", "1.,true");

  const keep = (term: string) => defined("CM_STOCK_SPECULAR", `${term}*=cmShading.stockSpecular;`, `${term}=vec3(0.);`);
  const ambient = "cmShading.ambient*aoOut.ambientOcclusionColor";
  const compose = `cmShading.diffuseAlbedo=surfaceAlbedo;${call("compose")}${modelled(
    defined(
      "SS_REFRACTION",
      "cmShading.diffuse*=subSurfaceOut.refractionOpacity;cmShading.ambient*=subSurfaceOut.refractionOpacity;",
    ) +
      "finalDiffuse+=cmShading.diffuse*ambientOcclusionForDirectDiffuse;" +
      "finalAmbient=cmShading.specular+@vAmbientColor*cmSurface.albedo*aoOut.ambientOcclusionColor;" +
      defined("SPECULARTERM", keep("finalSpecularScaled")) +
      defined("REFLECTION", `finalIrradiance=${ambient};${keep("finalRadianceScaled")}`, `finalDiffuse+=${ambient};`),
  )}`;
  const recolor = (hook: Hook) =>
    `cmShading.color=finalColor.rgb;${call(hook)}finalColor=vec4(cmShading.color,finalColor.a);`;

  const file = "pbrPixelShader";
  const uvOffset = wgsl ? "var uvOffset: vec2f= vec2f(0.0,0.0);" : "vec2 uvOffset=vec2(0.0,0.0);";
  return [
    {
      file,
      anchor: "CUSTOM_FRAGMENT_DEFINITIONS",
      code: active(
        `${irradianceMap}${declareDiscard(wgsl)}\n${wgsl ? "" : `${prepareLight};\n`}${definitions}\n${shadeLight}`,
      ),
    },
    ...(wgsl ? [] : stockDiscardInsertions()),
    { file: "bumpFragment", anchor: uvOffset, code: uvOffset.replace(",", ", ") + active(uv) },
    { file, anchor: "CUSTOM_FRAGMENT_UPDATE_ALPHA", code: active(surface) },
    ...beforeEachLight((x) => active(noteLight(x, dialect))),
    {
      file: "lightFragment",
      anchor: "aggShadow+=shadow;",
      code: `${active(directLight + dropStockDiffuse)}aggShadow += shadow;`,
    },
    {
      // In early 9.x the WGSL loop is in the second file.
      file: "pbrClusteredLightingFunctions or pbrDirectLightingFunctions",
      anchor: "result.diffuse+=info.diffuse;",
      code: `${active(clusteredLight + dropStockDiffuse)}result.diffuse += info.diffuse;`,
    },
    {
      // No compiler folds zero times the albedo. Only a lightmap can have added to the sum.
      file: "pbrBlockFinalUnlitComponents",
      anchor: "finalDiffuse*=surfaceAlbedo;",
      code: when("defined(CM_MODEL) && !defined(LIGHTMAP)", "finalDiffuse=vec3(0.);", "finalDiffuse *= surfaceAlbedo;"),
    },
    { file, anchor: "CUSTOM_FRAGMENT_BEFORE_FINALCOLORCOMPOSITION", code: active(compose) },
    { file: "pbrBlockFinalColorComposition", anchor: "CUSTOM_FRAGMENT_BEFORE_FOG", code: active(recolor("finish")) },
    { file, anchor: "CUSTOM_FRAGMENT_BEFORE_FRAGCOLOR", code: active(recolor("output") + lateDiscard(wgsl)) },
  ];
}

/**
 * The code to insert into one stage.
 * @param definitions the plugins' functions
 * @param call gives the calls to all plugins that define a hook
 */
export function hookInsertions(
  stage: Stage,
  dialect: Dialect,
  definitions: string,
  call: (hook: Hook) => string,
): Insertion[] {
  // The plugins' own code goes in last, since `@` and `%` mean something else there.
  const { wgsl } = dialect;
  const slot = "__DEFINITIONS__";
  const varyings = stage === "vertex" ? "vertexOutputs." : "fragmentInputs.";
  return (stage === "vertex" ? vertexInsertions : fragmentInsertions)(slot, call, dialect).map((insertion) => ({
    ...insertion,
    code: insertion.code
      .replace(/@/g, wgsl ? "uniforms." : "")
      .replace(/%/g, wgsl ? varyings : "")
      .replace(slot, () => definitions),
  }));
}
