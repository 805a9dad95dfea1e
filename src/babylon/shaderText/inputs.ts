// The text behind src/shading/inputs.ts. Each function gives code that runs under a preprocessor condition.
import { beforeEachLight, defined, inFragment, inVertex, when, type InputText } from "./insertion.js";

export const roughness: InputText = (condition) => [
  {
    file: "pbrPixelShader",
    anchor: "=reflectivityOut.roughness;",
    code: `= reflectivityOut.roughness;${when(condition, "cmRoughness=roughness;")}`,
  },
];

export const albedoUv: InputText = (condition, wgsl) => {
  const uv = `${wgsl ? "fragmentInputs." : ""}vAlbedoUV`;
  return [inFragment("MAIN_BEGIN", when(condition, defined("ALBEDO", `cmAlbedoUv=${uv};`, "cmAlbedoUv=vec2(0.);")))];
};

export const albedoTexel: InputText = (condition) => [
  {
    file: "pbrPixelShader",
    anchor: "albedoOpacityOut=albedoOpacityBlock(",
    code: `${when(condition, defined("ALBEDO", "cmAlbedoTexel=albedoTexture;", "cmAlbedoTexel=vec4(1.);"))}albedoOpacityOut = albedoOpacityBlock(`,
  },
];

/** A function that reads one of Babylon's textures at a level. GLSL gets a macro, which may come before the sampler. */
const levelReader =
  (name: string, sampler: string, type: string, define: string): InputText =>
  (condition, wgsl) => {
    const code = wgsl
      ? `fn ${name}(at:${type}f,level:f32)->vec4f{return textureSampleLevel(${sampler},${sampler}Sampler,at,level);}`
      : `#define ${name}(at,level) textureLod(${sampler},at,level)`;
    return [inFragment(wgsl ? "DEFINITIONS" : "BEGIN", when(condition, defined(define, code)))];
  };

export const albedoLevels = /* @__PURE__ */ levelReader("cmAlbedoLevel", "albedoSampler", "vec2", "ALBEDO");

export const radiance = /* @__PURE__ */ levelReader("cmRadianceTexel", "reflectionSampler", "vec3", "REFLECTIONMAP_3D");

export const pixel: InputText = (condition, wgsl) => [
  inFragment("MAIN_BEGIN", when(condition, `cmPixel=${wgsl ? "fragmentInputs.position" : "gl_FragCoord"}.xy;`)),
];

export const restPose: InputText = (condition, wgsl) => {
  const inputs = wgsl ? "vertexInputs." : "";
  const normal = defined("NORMAL", `cmRestNormal=${inputs}normal;`, "cmRestNormal=vec3(0.);");
  return [inVertex("UPDATE_POSITION", when(condition, `cmRestPosition=${inputs}position;${normal}`))];
};

export const vertexIndex: InputText = (condition, wgsl) => [
  inVertex(
    "UPDATE_POSITION",
    when(condition, `cmVertexIndex=${wgsl ? "i32(vertexInputs.vertexIndex)" : "gl_VertexID"};`),
  ),
];

export const instanceIndex: InputText = (condition, wgsl) => [
  inVertex(
    "MAIN_BEGIN",
    when(condition, `cmInstanceIndex=${wgsl ? "i32(vertexInputs.instanceIndex)" : "gl_InstanceID"};`),
  ),
];

export const instanceColor: InputText = (condition, wgsl) => {
  const read = `cmInstanceColor=${wgsl ? "vertexInputs." : ""}instanceColor;`;
  const code = when("defined(INSTANCESCOLOR) && defined(INSTANCES)", read, "cmInstanceColor=vec4(1.);");
  return [inVertex("MAIN_BEGIN", when(condition, code))];
};

export const bones: InputText = (condition, wgsl) => {
  const inputs = wgsl ? "vertexInputs." : "";
  const read = `cmBones=${inputs}matricesIndices;cmBoneWeights=${inputs}matricesWeights;`;
  const code = when("NUM_BONE_INFLUENCERS>0", read, "cmBones=vec4(0.);cmBoneWeights=vec4(0.);");
  const noWorld = wgsl ? "cmMeshWorld=mat4x4f();" : "cmMeshWorld=mat4(0.);";
  return [
    inVertex("UPDATE_POSITION", when(condition, code + noWorld)),
    {
      file: "bonesVertex",
      anchor: "finalWorld=finalWorld*influence;",
      code: `${when(condition, "cmMeshWorld=finalWorld;")}finalWorld = finalWorld*influence;`,
    },
  ];
};

export const deformedUvs: InputText = (condition) => [
  inVertex(
    "UPDATE_NORMAL",
    when(condition, defined("UV1", "uvUpdated=cmVertex.uv;") + defined("UV2", "uv2Updated=cmVertex.uvB;")),
  ),
];

/** The last clip plane's statement ends an `#ifdef` whose `#endif` closes ours. Only fog, which cannot show so small a step, comes later. */
export const shadowStep: InputText = (condition) => [
  inVertex("UPDATE_POSITION", when(condition, "cmShadowStep=vec3(0.);")),
  {
    file: "clipPlaneVertex",
    anchor: "vClipPlane6);",
    code: `vClipPlane6 );\n#endif\n#if ${condition}\nworldPos+=vec4(cmShadowStep,0.);`,
  },
];

export const shadowShift: InputText = (condition, wgsl) => {
  const [dx, dy] = wgsl ? ["dpdx", "dpdy"] : ["dFdx", "dFdy"];
  const shifted = (value: string) => `${value}+${dx}(${value})*cmShadowShift.x+${dy}(${value})*cmShadowShift.y`;
  const start = inFragment("MAIN_BEGIN", when(condition, "cmShadowShift=vec2(0.);"));
  // In WGSL they are private variables: see shadowVaryings.ts. GLSL's are read-only, but a local of the same name hides them.
  const shift = (type: string, name: string) => `${wgsl ? "" : `${type} `}${name}=${shifted(name)};`;
  return [
    start,
    ...beforeEachLight((x) => {
      const count = `SHADOWCSMNUM_CASCADES${x}`;
      const shiftCascades = (type: string, name: string) =>
        wgsl
          ? [0, 1, 2, 3].map((cascade) => shift(type, `${name}_${cascade}`)).join("")
          : `${type} cm${name}[${count}];for(int i=0;i<${count};i++){cm${name}[i]=${shifted(`${name}[i]`)};}${type} ${name}[${count}]=cm${name};`;
      const both = (write: typeof shift) =>
        write("vec4", `vPositionFromLight${x}`) + write("float", `vDepthMetric${x}`);
      const code = defined(`SHADOWCSM${x}`, both(shiftCascades), both(shift));
      return when(condition, when(`defined(SHADOW${x}) && !defined(SHADOWCUBE${x})`, code));
    }),
  ];
};

/**
 * Babylon has the GPU decode glTF textures by the sRGB curve (IEC 61966-2-1) but encodes with a power of 2.2, which
 * lifts dark colours by up to 9/255. Where it also decodes with the power, the power stays.
 */
export const srgbOutput: InputText = (condition, wgsl) => {
  const rgb = wgsl ? "rgb" : "result.rgb";
  const anchor = `${rgb}=toGammaSpace${wgsl ? "Vec3" : ""}(${rgb});`;
  const stock = anchor.replace("=", " = ");
  const curve = `${rgb}=min(12.92*${rgb},max(1.055*pow(${rgb},vec3(1./2.4))-.055,vec3(.04045)));`;
  return [
    { file: "imageProcessingFunctions", anchor, code: when(condition, defined("GAMMAALBEDO", stock, curve), stock) },
  ];
};

/**
 * The WGSL that a ShadowDepthWrapper adds finds no place by itself, uses a point light's position without declaring it,
 * and writes to an output that has another name under a prepass.
 */
export const shadowWrapper: InputText = (condition, wgsl) => {
  // The wrapper turns the marker into an include, which takes what follows as a substitution.
  const marker = "#define SHADOWDEPTH_FRAGMENT";
  const place = defined("PREPASS", `${marker}(Outputs.color,Outputs.fragData0)`, marker);
  const declaration = inFragment("DEFINITIONS", when(condition, "uniform lightDataSM: vec3f;"));
  return wgsl ? [declaration, inFragment("MAIN_END", when(condition, place))] : [];
};
