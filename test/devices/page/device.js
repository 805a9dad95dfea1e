// Runs in the test page: makes the browser behave as another device, and draws the cases on it.
import { createEngine, Stage } from "../../support/page/stage.js";
import { actors } from "./actors.js";
import { compileInBackground, compiler } from "./compiler.js";
import { lightings } from "./lightings.js";
import { imposeLimits, peaks, refuseConvertedAttributes } from "./limits.js";
import { wrap } from "./wrap.js";

/** A multiple of every pixel ratio. */
const size = 60;
/** In milliseconds. The heaviest case takes a twentieth of this on a busy machine. */
const patience = 240_000;
const UNMASKED_RENDERER_WEBGL = 0x9246;

let backend;
let files;
let engine;
const shaders = new Set();

/** Call once, before anything is drawn. For `device`, see ../support/profiles.js. */
export function imitate(device, actorFiles) {
  const { renderer, hiddenExtensions = [], limits } = device;
  backend = device.backend ?? "webgl2";
  files = actorFiles;
  wrap("shaderSource", (call, [shader, source], gl) => {
    const stage = gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER ? "vert" : "frag";
    shaders.add({ stage, source });
    call();
  });
  wrap("getExtension", (call, [name]) => (hiddenExtensions.some((part) => name.includes(part)) ? null : call()));
  if (renderer) wrap("getParameter", (call, [name]) => (name === UNMASKED_RENDERER_WEBGL ? renderer : call()));
  if (limits) imposeLimits(limits);
  if (device.convertsAttributes) refuseConvertedAttributes();
  if (device.compilesInBackground) compileInBackground();
  B.Effect.PersistentMode = device.keepsShaders ?? true;
}

async function openEngine() {
  const engine = await createEngine(backend, false);
  const canvas = document.documentElement.appendChild(engine.getRenderingCanvas());
  canvas.style.width = canvas.style.height = `${size / devicePixelRatio}px`;
  engine.setHardwareScalingLevel(1 / devicePixelRatio);
  return engine;
}

/** What Babylon has made of this device, by which a profile shows that it took effect. */
export async function describeDevice() {
  engine ??= await openEngine();
  const caps = Object.entries(engine.getCaps()).map(([name, value]) => [
    name,
    typeof value === "object" ? !!value : value,
  ]);
  const { maxVertexBuffers, maxInterStageShaderVariables } = engine.currentLimits ?? {};
  return {
    ...Object.fromEntries(caps),
    maxVertexBuffers,
    maxInterStageShaderVariables,
    version: B.Engine.Version,
    userAgent: navigator.userAgent,
    renderer: engine.getInfo().renderer,
    isWebGPU: engine.isWebGPU,
    isMobile: engine.hostInformation.isMobile,
    flushesEachFrame: engine._badOS,
    hasUniformBuffers: engine.supportsUniformBuffers,
    pixelRatio: engine.getRenderWidth() / engine.getRenderingCanvas().clientWidth,
    hasWaitedForShaders: compiler.refusals > 0,
    peaks,
  };
}

/** Every GLSL shader compiled since the last call. */
export function takeShaders() {
  const taken = [...shaders];
  shaders.clear();
  return taken;
}

/** The same picture whenever it is taken, though dithering follows the frame's number. */
function snapshot(stage) {
  stage.scene._frameId = 1000;
  stage.render();
  return stage.readCanvas();
}

async function capture(stage) {
  await stage.settle();
  return snapshot(stage);
}

async function onStage(actor, lighting, use) {
  engine ??= await openEngine();
  // SSAO draws random samples. Park and Miller 1988, "Random number generators: good ones are hard to find".
  let seed = 1;
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const stage = Object.assign(new Stage(engine, { size }), { files, patience });
  stage.scene.clearColor = new B.Color4(0.2, 0.3, 0.4, 1);
  stage.scene.animationsEnabled = false;
  stage.camera.maxZ = 12;
  const { body, dress } = actors[actor];
  const mesh = await body(stage);
  lightings[lighting](stage);
  const result = await use(stage, () => dress(mesh, stage));
  const error = engine._gl?.getError();
  if (error) console.error(`WebGL error 0x${error.toString(16)}`);
  stage.scene.dispose();
  // WebGPU reports validation errors only once its queue has drained.
  await stage.finish();
  return result;
}

/** A shader or pipeline that has failed would spoil every later scene of its engine. */
export function dropEngine() {
  engine?.dispose();
  engine = undefined;
}

export const draw = ({ actor, lighting, isBare }) =>
  onStage(actor, lighting, async (stage, dress) => {
    if (!isBare) await dress();
    return capture(stage);
  });

export const listFeatures = () => ({
  plugins: Object.keys(CM).filter((name) => CM[name]?.prototype instanceof B.MaterialPluginBase),
  looks: Object.keys(CM.Looks),
});

export const listPluginsOf = ({ actor }) =>
  onStage(actor, "a sun", async ({ scene }, dress) => {
    await dress();
    return scene.materials.flatMap(({ pluginManager }) => pluginManager?._plugins.map(({ name }) => name) ?? []);
  });

/** Plain PBR under every light, and then without each in turn. */
export const drawWithoutEachLight = () =>
  onStage("plain PBR", "every light", async (stage) => {
    const all = await capture(stage);
    const without = {};
    for (const light of stage.scene.lights.flatMap((light) => light.lights ?? light)) {
      const { intensity } = light;
      light.intensity = 0;
      without[light.name] = await capture(stage);
      light.intensity = intensity;
    }
    return { all, without };
  });

/** Adds or removes an actor's features once it is on screen, and keeps the frames drawn while their shaders compile. */
export const drawChange = ({ actor, lighting, change }) =>
  onStage(actor, lighting, async (stage, dress) => {
    const worn = change === "removing" ? await dress() : [];
    const before = await capture(stage);
    const frames = [];
    let compiles = 0;
    compiler.isHeld = true;
    try {
      if (change === "adding") await dress();
      for (const part of [worn].flat()) part.dispose();
      const deadline = performance.now() + patience;
      do {
        if (performance.now() > deadline) throw new Error("The scene never became ready.");
        for (let frame = 0; frame < 2; frame++) {
          frames.push(snapshot(stage));
          await new Promise((resolve) => setTimeout(resolve, 20));
        }
        // One at a time, so that every pass is seen without those that follow it.
        compiles += Math.min(compiler.pending.size, 1);
        compiler.finishNext();
      } while (compiler.pending.size || !stage.scene.isReady());
    } finally {
      compiler.isHeld = false;
    }
    frames.push(snapshot(stage));
    return { before, frames, after: await capture(stage), compiles };
  });
