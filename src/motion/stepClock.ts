/** In steps. Sixty frames of 1/60 s must make sixty steps, although their sum is rounded. */
const tolerance = 1e-6;

/** Cuts frames of any length into steps of one length (Fiedler 2004, "Fix Your Timestep!"). */
export class StepClock {
  /** How far the present lies beyond the last step, in steps: from 0 to below 1. */
  fraction = 0;
  /** How much of the last frame is simulated, in seconds. */
  seconds = 0;
  private fractionBefore = 0;

  /** @param longestFrame in seconds. A longer frame counts as this long, so that a stall cannot cause the next one. */
  constructor(
    readonly stepSeconds: number,
    private readonly longestFrame = 0.1,
  ) {}

  /** @returns the number of steps that end within this frame */
  advance(seconds: number): number {
    this.seconds = Math.min(seconds, this.longestFrame);
    this.fractionBefore = this.fraction;
    const due = this.fraction + this.seconds / this.stepSeconds;
    const steps = Math.floor(due + tolerance);
    this.fraction = due - steps < tolerance ? 0 : due - steps;
    return steps;
  }

  /** When a step of this frame ends: 0 at the last frame's pose, 1 at this frame's. The first step is 0. */
  blendAt(step: number): number {
    const blend = ((step + 1 - this.fractionBefore) * this.stepSeconds) / this.seconds;
    return blend > 1 - tolerance ? 1 : blend;
  }

  reset(): void {
    this.fraction = 0;
  }
}
