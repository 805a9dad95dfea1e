// Runs in the test page: a scene to build on, and ways to read it back.
import * as props from "./props.js";

const engines = new Map();

export async function createEngine(backend, antialias = false) {
  B.Logger.LogLevels = B.Logger.WarningLogLevel | B.Logger.ErrorLogLevel;
  const canvas = document.createElement("canvas");
  if (backend === "webgl2") return new B.Engine(canvas, antialias, { stencil: true });
  const engine = new B.WebGPUEngine(canvas, { antialias });
  // Babylon would fall silent after twenty, and an engine serves many tests.
  engine.numMaxUncapturedErrors = Infinity;
  await engine.initAsync();
  return engine;
}

/** Loses an engine's context or device, and waits for the next. */
export async function replaceContext(engine) {
  // This version restores nothing on WebGPU, not even plain PBR: it rebuilds before the new device is there.
  if (engine.isWebGPU && engine.constructor.Version === "9.0.0") return;
  const restored = new Promise((resolve) => engine.onContextRestoredObservable.addOnce(resolve));
  if (engine.isWebGPU) engine._device.destroy();
  else {
    const context = engine._gl.getExtension("WEBGL_lose_context");
    engine.onContextLostObservable.addOnce(() => setTimeout(() => context.restoreContext()));
    context.loseContext();
  }
  await restored;
}

export function encode(width, height, data) {
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return { width, height, isFloat: data instanceof Float32Array, encodedPixels: B.EncodeArrayBufferToBase64(bytes) };
}

/** Gives the browser a turn, without the 4 ms floor of nested timers. */
const nextTask = () =>
  new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(0);
  });

/**
 * A black scene with no lights. Its camera looks at the origin from 4 units away, with +x to the right and +y up:
 * from −z in a left-handed scene, from +z in a right-handed one. Each function of props.js is a method here.
 */
export class Stage {
  /** How long `settle` waits, in milliseconds. */
  patience = 60_000;

  constructor(engine, { size = 128, width = size, height = size, rightHanded = false, useFloatingOrigin } = {}) {
    engine.setSize(width, height);
    this.engine = engine;
    this.scene = new B.Scene(engine, { useFloatingOrigin });
    this.scene.useRightHandedSystem = rightHanded;
    this.scene.clearColor = new B.Color4(0, 0, 0, 1);
    this.camera = new B.ArcRotateCamera(
      "camera",
      (rightHanded ? 0.5 : -0.5) * Math.PI,
      Math.PI / 2,
      4,
      B.Vector3.Zero(),
      this.scene,
    );
    this.camera.minZ = 0.1;
    this.camera.maxZ = 100;
    for (const [name, make] of Object.entries(props)) this[name] = (...rest) => make(this, ...rest);
  }

  render(scene = this.scene) {
    this.engine.beginFrame();
    scene.render();
    this.engine.endFrame();
  }

  /** Waits until the GPU has drawn all that was submitted. */
  async finish() {
    const { _gl: gl, _device: device } = this.engine;
    if (device) await device.queue.onSubmittedWorkDone();
    else gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  /** Renders until every shader and texture is ready. */
  async settle(scene = this.scene) {
    const deadline = performance.now() + this.patience;
    for (let readyFrames = 0; readyFrames < 2;) {
      if (performance.now() > deadline) throw new Error("The scene never became ready.");
      this.render(scene);
      const broken = Object.values(this.engine._compiledEffects).find((effect) => effect.getCompilationError());
      if (broken) throw new Error(`A shader does not compile: ${broken.getCompilationError()}`);
      readyFrames = scene.isReady() ? readyFrames + 1 : 0;
      // A browser's render loop waits too. Otherwise frames pile up, and whatever is being read back waits behind them.
      if (!readyFrames && this.engine.isWebGPU) await this.finish();
      await (readyFrames ? nextTask() : new Promise((resolve) => setTimeout(resolve, 10)));
    }
  }

  /** The canvas as bytes, once the scene is ready. */
  async capture(scene = this.scene) {
    await this.settle(scene);
    this.render(scene);
    return this.readCanvas();
  }

  /** Must be called in the task that rendered. */
  readCanvas(source = this.engine.getRenderingCanvas()) {
    const { width, height } = source;
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context.drawImage(source, 0, 0);
    return encode(width, height, context.getImageData(0, 0, width, height).data);
  }

  /**
   * Linear, unclamped floats from a render target. The stage draws only to that target from then on.
   * @param half use half floats, the only ones that WebGPU blends
   */
  async captureLinear({ half = false } = {}) {
    const { scene, engine, camera } = this;
    const width = engine.getRenderWidth();
    const height = engine.getRenderHeight();
    this.target ??= new B.RenderTargetTexture("linear", { width, height }, scene, {
      type: half ? B.Constants.TEXTURETYPE_HALF_FLOAT : B.Constants.TEXTURETYPE_FLOAT,
      samplingMode: B.Texture.NEAREST_SAMPLINGMODE,
      generateStencilBuffer: true,
    });
    scene.imageProcessingConfiguration.applyByPostProcess = true;
    scene.imageProcessingConfiguration.skipFinalColorClamp = true;
    camera.outputRenderTarget = this.target;
    await this.settle();
    const pixels = await this.target.readPixels();
    const flipped = new Float32Array(pixels.length);
    for (let y = 0; y < height; y++)
      flipped.set(pixels.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4);
    return encode(width, height, flipped);
  }

  /** Saves the scene as JSON, loads that into a new scene and captures it. */
  async captureReloaded() {
    const json = JSON.stringify(await B.SceneSerializer.SerializeAsync(this.scene));
    const scene = await B.LoadSceneAsync(`data:${json}`, this.engine);
    const picture = await this.capture(scene);
    scene.dispose();
    return picture;
  }

  /** The draw calls of one frame. */
  async countDraws() {
    await this.settle();
    this.engine._drawCalls.fetchNewFrame();
    this.render();
    return this.engine._drawCalls.current;
  }
}

export async function runOnStage(backend, build, input, options = {}) {
  const key = `${backend} ${!!options.antialias} ${!!B.Effect?.PersistentMode}`;
  if (!engines.has(key)) engines.set(key, await createEngine(backend, options.antialias));
  const stage = new Stage(engines.get(key), options);
  try {
    return await build(stage, input);
  } catch (error) {
    // A shader that failed would keep every later scene of its engine from becoming ready.
    engines.delete(key);
    throw error;
  } finally {
    stage.scene.dispose();
    // WebGPU reports validation errors only once its queue has drained.
    await stage.engine._device?.queue.onSubmittedWorkDone();
  }
}
