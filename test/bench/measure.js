// Runs in the test page: times several subjects beside each other.
import { Stage } from "../support/page/stage.js";
import { median } from "./compare.js";

async function start(engine, options, input, prepare, build) {
  const stage = new Stage(engine, options);
  const prepared = await prepare?.(stage, input);
  const began = performance.now();
  // A subject that is not drawn by Babylon returns its own { render, finish, canvas, dispose }.
  const own = await build(stage, prepared, input);
  const built = performance.now();
  const subject = own?.canvas ? own : { render: () => stage.render(), finish: () => stage.finish() };
  if (subject === own) own.render();
  else await stage.settle();
  await subject.finish();
  return { stage, subject, setUp: built - began, firstFrame: performance.now() - built, frames: [], scripts: [] };
}

/** Lets the JavaScript engine optimise. A subject too slow to finish has by then made many more calls than the others. */
async function warmUp(subject, frames) {
  const deadline = performance.now() + 4000;
  for (let frame = 0; frame < frames && performance.now() < deadline; frame++) {
    subject.render();
    await subject.finish();
  }
}

/** Subjects take turns, a few frames each, so that a change in the machine's load falls on all alike. */
export async function measure(engine, options, input, prepare, builders) {
  const runs = {};
  for (const [name, build] of Object.entries(builders))
    runs[name] = await start(engine, options, input, prepare, build);

  for (const { subject } of Object.values(runs)) await warmUp(subject, options.warmUpFrames ?? 0);

  const deadline = performance.now() + 500 * Object.keys(runs).length;
  for (let round = 0; round < 3 || (round < 40 && performance.now() < deadline); round++) {
    for (const { subject, frames, scripts } of Object.values(runs)) {
      for (let frame = 0; frame < 4; frame++) {
        const began = performance.now();
        subject.render();
        const submitted = performance.now();
        await subject.finish();
        // The first frame of a turn pays for the switch.
        if (frame === 0) continue;
        scripts.push(submitted - began);
        frames.push(performance.now() - began);
      }
    }
  }

  const results = {};
  for (const [name, { stage, subject, setUp, firstFrame, frames, scripts }] of Object.entries(runs)) {
    subject.render();
    const picture = stage.readCanvas(subject.canvas);
    results[name] = { setUp, firstFrame, frame: median(frames), script: median(scripts), picture };
    subject.dispose?.();
    stage.scene.dispose();
  }
  return results;
}
