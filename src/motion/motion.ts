import type { Scene } from "@babylonjs/core/scene.js";
import { CharacterMaterialError, describeValue } from "../errors.js";
import { notePoseChange } from "./posedBounds.js";
import { clockOf } from "../sceneClock.js";

/** Each stage reads the pose that the ones before it leave. */
const stages = ["avatar", "springs", "hair"] as const;
type Schedule = Record<(typeof stages)[number], Set<Motion>>;

const schedules = /* @__PURE__ */ new WeakMap<Scene, Schedule>();

function scheduleOf(scene: Scene): Schedule {
  const known = schedules.get(scene);
  if (known) return known;
  const schedule: Schedule = { avatar: new Set(), springs: new Set(), hair: new Set() };
  schedules.set(scene, schedule);

  const clock = clockOf(scene);
  let readUntil = clock.seconds;
  let seconds = 0;
  const run = (motion: Motion) => motion.autoUpdate && motion.update(seconds);
  const beforeRender = scene.onBeforeRenderObservable;
  const observer = beforeRender.add(() => {
    // Animations may play backwards, but a simulation cannot.
    seconds = Math.abs(clock.seconds - readUntil);
    readUntil = clock.seconds;
    for (let stage = 0; stage < stages.length; stage++) schedule[stages[stage]].forEach(run);
  });
  // Applications move their characters in observers that they add later.
  scene.onBeforeAnimationsObservable.add(() => {
    if (beforeRender.observers.at(-1) !== observer) beforeRender.makeObserverBottomPriority(observer);
  });
  return schedule;
}

/** Something that moves with time: on the scene's animation clock, or by hand. */
export abstract class Motion {
  /** Whether each frame of the scene calls `update`, after animations and the application's own observers. */
  autoUpdate = true;
  private readonly scheduled: Set<Motion>;

  /** @param owner the name that errors start with */
  protected constructor(
    private readonly owner: string,
    scene: Scene,
    stage: keyof Schedule,
  ) {
    this.scheduled = scheduleOf(scene)[stage].add(this);
  }

  get isDisposed(): boolean {
    return !this.scheduled.has(this);
  }

  /** Lets time pass. Call it yourself when `autoUpdate` is off. */
  update(seconds: number): void {
    if (!Number.isFinite(seconds) || seconds < 0) {
      const problem = `update needs the seconds that have passed, 0 or more, not ${describeValue(seconds)}.`;
      throw new CharacterMaterialError(this.owner, problem);
    }
    if (this.isDisposed) return;
    this.advance(seconds);
    notePoseChange();
  }

  /** Returns to rest at the present pose. */
  abstract reset(): void;

  /** Stops for good. */
  dispose(): void {
    this.scheduled.delete(this);
  }

  protected abstract advance(seconds: number): void;
}
