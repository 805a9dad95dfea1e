import { distance, type Strands } from "../../groom/index.js";
import { neighbourCount } from "./bindings.js";

/** Finds the guides that pass nearest to a point. Their own points are too far apart to stand for them. */
export class NearestGuides {
  /** The result of `find`, nearest first: guides, squared distances, and places on them in segments from the root. */
  readonly found = new Uint32Array(neighbourCount);
  readonly squaredDistances = new Float64Array(neighbourCount);
  readonly places = new Float64Array(neighbourCount);
  private readonly longestSegments: Float64Array;

  constructor(private readonly guides: Strands) {
    const { count, pointCount, positions } = guides;
    this.longestSegments = new Float64Array(count).map((_, guide) => {
      const starts = Array.from({ length: pointCount - 1 }, (_, point) => 3 * (guide * pointCount + point));
      return Math.max(...starts.map((at) => distance(positions, at, positions, at + 3)));
    });
  }

  find(points: ArrayLike<number>, at: number): void {
    const { count, pointCount, positions } = this.guides;
    const { squaredDistances } = this;
    squaredDistances.fill(Infinity);
    for (let guide = 0; guide < count; guide++) {
      let least = squaredDistances[neighbourCount - 1];
      let place = -1;
      for (let point = 0; point < pointCount - 1; point++) {
        const from = 3 * (guide * pointCount + point);
        const x = points[at] - positions[from], y = points[at + 1] - positions[from + 1], z = points[at + 2] - positions[from + 2]; // prettier-ignore
        // So many segments cannot come near enough.
        const skipped = Math.floor((Math.sqrt(x * x + y * y + z * z) - Math.sqrt(least)) / this.longestSegments[guide]);
        if (skipped > 0) {
          point += skipped - 1;
          continue;
        }
        const ex = positions[from + 3] - positions[from], ey = positions[from + 4] - positions[from + 1], ez = positions[from + 5] - positions[from + 2]; // prettier-ignore
        const along = (x * ex + y * ey + z * ez) / (ex * ex + ey * ey + ez * ez) || 0;
        const t = Math.min(Math.max(along, 0), 1);
        const squared = (x - t * ex) ** 2 + (y - t * ey) ** 2 + (z - t * ez) ** 2;
        if (squared >= least) continue;
        least = squared;
        // A card may reach past its guide's tip.
        place = point + (point === pointCount - 2 ? Math.max(along, 0) : t);
      }
      if (place >= 0) this.insert(guide, least, place);
    }
  }

  private insert(guide: number, squared: number, place: number): void {
    const { found, squaredDistances, places } = this;
    let rank = neighbourCount - 1;
    for (; rank && squared < squaredDistances[rank - 1]; rank--)
      for (const list of [found, squaredDistances, places]) list[rank] = list[rank - 1];
    found[rank] = guide;
    squaredDistances[rank] = squared;
    places[rank] = place;
  }
}
