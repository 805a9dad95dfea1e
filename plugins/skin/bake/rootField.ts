import { SmoothStep } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** How far a root counts, as a share of the roots' box: 3 cm on a head, which closes a parting or a bare crown. */
const reachShare = 0.18;
/** Roots are thinned to one in each cell, of which this many fit in the reach. Their number then has no say. */
const cellsInReach = 5;

/** Tells the skin among the roots of hair from the skin beside them. */
export class RootField {
  private readonly reach: number;
  private readonly corner = new Vector3().setAll(Infinity);
  /** For each cell as wide as the reach, the roots in it and in its 26 neighbours. */
  private readonly neighbours = new Map<number, Vector3[]>();

  constructor(roots: readonly Vector3[]) {
    const far = new Vector3().setAll(-Infinity);
    for (const root of roots) {
      this.corner.minimizeInPlace(root);
      far.maximizeInPlace(root);
    }
    this.reach = reachShare * Math.max(...far.subtract(this.corner).asArray());
    const thinned = new Map(roots.map((root) => [this.keyOf(root, this.reach / cellsInReach), root]));
    for (const root of thinned.values()) {
      for (let near = 0; near < 27; near++) {
        const step = (place: number) => (Math.floor(near / place) % 3) - 1;
        const key = this.keyOf(root, this.reach) + step(1) + 1024 * (step(3) + 1024 * step(9));
        if (!this.neighbours.get(key)?.push(root)) this.neighbours.set(key, [root]);
      }
    }
  }

  /** 1 where roots lie on all sides of a point, falling to 0 just outside the hairline, where all lie to one side. */
  coverAt(point: Vector3, normal: Vector3): number {
    let [x, y, z, offPlane, total] = [0, 0, 0, 0, 0];
    const level = normal.dot(point);
    for (const root of this.neighbours.get(this.keyOf(point, this.reach)) ?? []) {
      const distance = Vector3.Distance(root, point);
      if (!(distance < this.reach && distance > 0)) continue;
      const weight = 1 - distance / this.reach;
      x += (weight * (root.x - point.x)) / distance;
      y += (weight * (root.y - point.y)) / distance;
      z += (weight * (root.z - point.z)) / distance;
      offPlane += (weight * Math.abs(normal.dot(root) - level)) / distance;
      total += weight;
    }
    if (!total) return 0;
    // An ear has roots all round it too, but they do not lie in its surface.
    const flatness = SmoothStep(1, 0, (offPlane / total - 0.3) / 0.2);
    // On a straight hairline the mean direction is 2/π long. One root's weight is too little to go by.
    return flatness * SmoothStep(1, 0, (Math.hypot(x, y, z) / total - 0.45) / 0.35) * Math.min(total, 1);
  }

  private keyOf({ x, y, z }: Vector3, cell: number): number {
    const { corner } = this;
    const [i, j, k] = [(x - corner.x) / cell, (y - corner.y) / cell, (z - corner.z) / cell];
    return Math.floor(i) + 1024 * (Math.floor(j) + 1024 * Math.floor(k));
  }
}
