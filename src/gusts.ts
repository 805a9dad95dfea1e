import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { clockOf } from "./sceneClock.js";

/** Shaders add a second wave at 2.3 times the rate, and both repeat after ten turns. */
const period = 20 * Math.PI;

/** The phase of a wind, on the scene's clock. Steps are summed, so that a new frequency makes nothing jump. */
export class Gusts {
  private readonly clock: { readonly seconds: number };
  private readUntil: number;
  private phase = 0;

  constructor(scene: Scene) {
    this.clock = clockOf(scene);
    this.readUntil = this.clock.seconds;
  }

  /** In radians. It holds in still air, where no uniform then changes and nothing is uploaded. */
  phaseOf({ wind, windFrequency }: { wind: Vector3; windFrequency: number }): number {
    const turns = wind.lengthSquared() ? windFrequency * (this.clock.seconds - this.readUntil) : 0;
    this.readUntil = this.clock.seconds;
    return (this.phase = (this.phase + 2 * Math.PI * turns) % period);
  }
}
