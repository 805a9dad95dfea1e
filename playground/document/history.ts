import { isSame } from "./setup.js";
import { areSameFiles, type Work } from "./work.js";

const maxSteps = 200;

/** Drops the oldest step, but spares each model's latest, which is what comes back with that model. */
function shorten(steps: Work[]): Work[] {
  if (steps.length <= maxSteps) return steps;
  const models = steps.map(({ setup }) => setup.model);
  const outdated = models.findIndex((model, index) => models.lastIndexOf(model) > index);
  steps.splice(Math.max(outdated, 0), 1);
  return steps;
}

/** Every version of the work, for undo and redo. */
export class History {
  /** The control that made the latest step, while the user may still be dragging it. */
  private gesture?: string;

  constructor(
    public steps: readonly Work[] = [],
    public index = steps.length - 1,
  ) {}

  /** The step so far from the present one, if there is one. */
  peek(offset = 0): Work | undefined {
    return this.steps[this.index + offset];
  }

  /** The steps up to the present one, the latest first. */
  get past(): Work[] {
    return this.steps.slice(0, this.index + 1).reverse();
  }

  /** Adds a step, unless it changes nothing. Steps of one gesture become one. */
  push(work: Work, gesture?: string): void {
    const now = this.peek();
    const hasSameFiles = now && areSameFiles(now.files, work.files) && areSameFiles(now.images, work.images);
    if (hasSameFiles && isSame(now.setup, work.setup)) return;
    const continues = gesture !== undefined && gesture === this.gesture;
    this.steps = shorten([...this.steps.slice(0, this.index + +!continues), work]);
    this.index = this.steps.length - 1;
    this.gesture = gesture;
  }

  /** Changes the present step, for what is kept but not undone: the camera and the playback. */
  amend(work: Work): void {
    this.steps = this.steps.map((step, index) => (index === this.index ? work : step));
  }

  move(offset: number): void {
    this.index += offset;
    this.gesture = undefined;
  }
}
