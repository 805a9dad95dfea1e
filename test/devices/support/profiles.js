// The devices that are imitated or run. A profile has:
//   device   how page/device.js changes WebGL2, and the `backend`
//   browser  options for `openTestPage`; or `isFirefox`, or `babylon`, a range of versions
//   facts    what Babylon must then report, which shows that the profile took effect
//   usual    the profile whose pictures it must match, where that is not Chromium on WebGL2
//   isAlike  set where another rasteriser draws, so that edges and dithering may differ
//   isTight  set where attributes and varyings are few. Such a profile also draws the cases that need the most.
//   only     the actors that it draws, if not all
import { expect } from "@jest/globals";
import { extraFlags } from "../../support/pagePool.js";

/** The least that OpenGL ES 3.0, and so WebGL2, allows. */
const minimumLimits = {
  MAX_TEXTURE_SIZE: 2048,
  MAX_CUBE_MAP_TEXTURE_SIZE: 2048,
  MAX_RENDERBUFFER_SIZE: 2048,
  MAX_3D_TEXTURE_SIZE: 256,
  MAX_ARRAY_TEXTURE_LAYERS: 256,
  MAX_VERTEX_ATTRIBS: 16,
  MAX_VARYING_VECTORS: 15,
  MAX_VERTEX_UNIFORM_VECTORS: 256,
  MAX_FRAGMENT_UNIFORM_VECTORS: 224,
  MAX_VERTEX_UNIFORM_BLOCKS: 12,
  MAX_FRAGMENT_UNIFORM_BLOCKS: 12,
  MAX_TEXTURE_IMAGE_UNITS: 16,
  MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16,
  MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
  MAX_DRAW_BUFFERS: 4,
};
const minimumFacts = { maxTextureSize: 2048, maxTexturesImageUnits: 16, maxFragmentUniformVectors: 224 };

const agent = (system, browser) => `Mozilla/5.0 (${system}) AppleWebKit/537.36 (KHTML, like Gecko) ${browser}`;
const webgpu = { backend: "webgpu" };
const noFloats = ["OES_texture_float_linear", "EXT_float_blend"];
const noFloatFacts = { textureFloatLinearFiltering: false, blendFloat: false };

export const profiles = {
  "Chromium on WebGL2": {
    browser: { extraFlags },
    facts: { isWebGPU: false, hasUniformBuffers: true, textureFloatLinearFiltering: true, blendFloat: true },
    isTight: true,
  },
  // An engine that asks for nothing gets the specification's minimum limits, and no float filtering or blending.
  "Chromium on WebGPU": {
    device: webgpu,
    browser: { extraFlags },
    facts: { isWebGPU: true, maxVertexBuffers: 8, maxInterStageShaderVariables: 16, ...noFloatFacts },
    isAlike: true,
    isTight: true,
  },
  "Chrome on a Mac": {
    device: { compilesInBackground: true },
    browser: { extraFlags, userAgent: agent("Macintosh; Intel Mac OS X 10_15_7", "Chrome/140.0.0.0 Safari/537.36") },
    facts: { hasUniformBuffers: false, hasWaitedForShaders: true },
  },
  "Chrome 125 on a Mali-G72 phone": {
    device: { renderer: "Mali-G72", limits: minimumLimits },
    browser: { extraFlags, userAgent: agent("Linux; Android 10; K", "Chrome/125.0.0.0 Mobile Safari/537.36") },
    facts: { hasUniformBuffers: false, isMobile: true, disableMorphTargetTexture: true, ...minimumFacts },
  },
  "an iPhone's user agent, pixel ratio and floats": {
    device: { hiddenExtensions: noFloats },
    browser: {
      extraFlags,
      userAgent: agent("iPhone; CPU iPhone OS 15_4 like Mac OS X", "Version/15.4 Mobile/15E148 Safari/604.1"),
      deviceScaleFactor: 3,
    },
    facts: { flushesEachFrame: true, maxMSAASamples: 1, pixelRatio: 3, ...noFloatFacts },
  },
  "WebGL2's minimum limits": {
    device: { limits: minimumLimits, convertsAttributes: true },
    browser: { extraFlags },
    facts: { ...minimumFacts, maxVaryingVectors: 15, peaks: { MAX_VERTEX_ATTRIBS: expect.any(Number) } },
    isTight: true,
  },
  "Chromium on Mesa": {
    // With anisotropic filtering, llvmpipe takes a minute over a frame.
    device: { hiddenExtensions: ["texture_filter_anisotropic"] },
    browser: {
      extraFlags: ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"],
      env: { EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" },
    },
    facts: { renderer: expect.stringContaining("llvmpipe"), parallelShaderCompile: true },
    isAlike: true,
  },
  "Firefox on WebGL2": {
    device: { hiddenExtensions: ["texture_filter_anisotropic"] },
    isFirefox: true,
    facts: { userAgent: expect.stringContaining("Firefox/"), isWebGPU: false },
    isAlike: true,
  },
  "Firefox on WebGPU": {
    device: webgpu,
    isFirefox: true,
    facts: { userAgent: expect.stringContaining("Firefox/"), isWebGPU: true },
    usual: "Chromium on WebGPU",
    isAlike: true,
  },
};

/** Without uniform buffers, versions differ in where they declare the matrices and lights that these read. */
const readersOfMatrices = [
  "toon with five additions",
  "clipped toon in fog",
  "a rim of constant width",
  "Dota 2",
  "fur",
  "screen lines",
];

/** The first is the oldest that package.json allows. The second follows the registry. */
const versions = {
  oldest: ["9.0.0", "9.0.0"],
  newest: ["9", expect.stringMatching(/^9\.(3[4-9]|[4-9]\d|\d{3,})\./)],
};
for (const [age, [babylon, version]] of Object.entries(versions)) {
  const mac = profiles["Chrome on a Mac"];
  profiles[`the ${age} Babylon on WebGL2`] = { babylon, browser: { extraFlags }, facts: { version } };
  profiles[`the ${age} Babylon on a Mac`] = {
    ...mac,
    babylon,
    facts: { ...mac.facts, version },
    only: readersOfMatrices,
  };
  profiles[`the ${age} Babylon on WebGPU`] = {
    babylon,
    device: webgpu,
    browser: { extraFlags },
    facts: { version, isWebGPU: true },
    usual: "Chromium on WebGPU",
  };
}
