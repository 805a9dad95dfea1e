import type { Scene } from "@babylonjs/core/scene.js";
import { FibreTable } from "./fibreTable.js";
import type { HairInternals, HairValues } from "../parameters.js";
import { colorDepth, lobeWidth } from "./roughness.js";

const lobeScale = (sharpness: number) => -sharpness / Math.expm1(-2 * sharpness);

/** Turns a plugin's parameters into what its fibre model reads, so that no pixel repeats the work. */
export class FibreInputs {
  private readonly table: FibreTable;

  constructor(
    scene: Scene,
    private readonly parameters: HairValues,
    private readonly internals: HairInternals,
  ) {
    this.table = new FibreTable(scene);
  }

  update(): void {
    const { parameters, internals } = this;
    // Narrower lobes would be lost in the rounding of a 32-bit cosine.
    const width = (internals.width = lobeWidth(Math.max(parameters.longitudinalRoughness, 0.02)));
    internals.inverseDepth = 1 / colorDepth(parameters.azimuthalRoughness);
    // Narrower than R and TRT, by factors chosen by eye, and brighter the narrower, so that they hold the same light.
    internals.highlights.set(2.5 / width ** 2, 0.8 / width ** 2, 0.009 / width, 0.035 / width);
    if (parameters.model !== "dEon" && parameters.model !== "doubleCylinder") return this.release();

    // TRT's width and shift, in those of R. Chiang et al. and Yan et al. differ.
    const factor = parameters.model === "dEon" ? 2 : 1.5;
    const sharpness = width ** -2;
    const { x, y, z, w } = internals.sharpness.set(sharpness, 4 * sharpness, sharpness / factor ** 2, sharpness / 4);
    internals.scale.set(lobeScale(x), lobeScale(y), lobeScale(z), lobeScale(w));
    const tilt = parameters.cuticleTilt;
    internals.tiltSine.set(Math.sin(-2 * tilt), Math.sin(tilt), Math.sin(2 * factor * tilt), 0);
    internals.tiltCosine.set(Math.cos(2 * tilt), Math.cos(tilt), Math.cos(2 * factor * tilt), 1);
    this.table.update(parameters, internals);
  }

  release(): void {
    this.table.update(null, this.internals);
  }
}
