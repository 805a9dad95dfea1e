// Reads the simulated profiles of a medulla. They describe only the light that it scatters.
import { discBytes, slabBytes } from "../../../../assets/medullaProfiles.js";
import { axes, cosines, degrees, legendre, sines, type Axis } from "./profileLayout.js";

/** Interpolates between the rows that `values` holds for the nodes of its first axis. */
function reduce(values: number[], axis: Axis, value: number): number[] {
  const at = Math.min(axis.fractionOf(value), 1) * (axis.count - 1);
  const node = Math.min(Math.floor(at), axis.count - 2);
  const size = values.length / axis.count;
  const first = values.slice(node * size, (node + 1) * size);
  return first.map((low, index) => low + (values[(node + 1) * size + index] - low) * (at - node));
}

const decode = (bytes: string) => Array.from(atob(bytes), (byte) => (byte.charCodeAt(0) - 128) / 127);

export class MedullaProfiles {
  private readonly disc = decode(discBytes);
  private readonly slab = decode(slabBytes);

  constructor(private readonly anisotropy: number) {}

  /**
   * The directions across the fibre (C^N in Yan et al. 2017).
   * @returns for an offset from 0 to 1, the share of light that scatters and the means of cos kψ and sin kψ over it
   */
  across(scattering: number): (offset: number) => { share: number; cos: number[]; sin: number[] } {
    const rows = this.select(this.disc, scattering);
    return (offset) => {
      const moments = reduce(rows, axes.offset, offset);
      const share = -Math.expm1(-2 * scattering * Math.sqrt(1 - offset * offset));
      return { share, cos: moments.slice(0, cosines), sin: moments.slice(cosines, cosines + sines) };
    };
  }

  /** The densities, over the sine of the inclination, of light that leaves by the near and the far face (C^M). */
  along(scattering: number, entrySine: number): ((sine: number) => number)[] {
    const moments = reduce(this.select(this.slab, scattering), axes.inclination, entrySine);
    return [0, degrees].map((start) => (sine) => {
      const terms = legendre(sine).map((value, n) => (n + 0.5) * value * (n ? moments[start + n - 1] : 1));
      // A short series rings below zero beside a narrow peak.
      return Math.max(
        terms.reduce((sum, term) => sum + term),
        0,
      );
    });
  }

  private select(table: number[], scattering: number): number[] {
    return reduce(reduce(table, axes.scattering, scattering), axes.anisotropy, this.anisotropy);
  }
}
