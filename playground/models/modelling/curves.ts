/** A full turn, in radians. */
export const Tau = 2 * Math.PI;

/** Converts degrees, which models and poses are written in, to radians. */
export function Radians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/** Linear interpolation, unclamped. */
export function Mix(from: number, to: number, amount: number): number {
  return from + (to - from) * amount;
}

/** Eases from 0 at `start` to 1 at `end`, which may be the smaller of the two. */
export function Ease(start: number, end: number, value: number): number {
  const t = Math.min(1, Math.max(0, (value - start) / (end - start)));
  return t * t * (3 - 2 * t);
}

/** A bell that is 1 at `centre` and reaches 0 at `radius` from it. */
export function Bump(centre: number, radius: number, value: number): number {
  return Ease(radius, 0, Math.abs(value - centre));
}

/**
 * A cubic B-spline over t in [0, 1] that meets its first and last control points and rounds off the others.
 * Its curvature is continuous, so a cel terminator crosses it without kinks. Points close together make a crease.
 */
export function Spline<Point extends readonly number[]>(points: readonly Point[]): (t: number) => Point {
  const last = points.length - 1;
  const reflect = (end: Point, inner: Point) => end.map((value, axis) => 2 * value - inner[axis]);
  const padded = [reflect(points[0], points[1]), ...points, reflect(points[last], points[last - 1])];
  return (t) => {
    const span = Math.min(last - 1, Math.max(0, Math.floor(t * last)));
    const f = t * last - span;
    const g = 1 - f;
    const a = (g * g * g) / 6;
    const b = 2 / 3 - f * f * (1 - f / 2);
    const c = 2 / 3 - g * g * (1 - g / 2);
    const d = (f * f * f) / 6;
    const blended: readonly number[] = padded[span].map(
      (first, axis) => a * first + b * padded[span + 1][axis] + c * padded[span + 2][axis] + d * padded[span + 3][axis],
    );
    return blended as Point;
  };
}

/** A {@link Spline} of one value. */
export function Profile(values: readonly number[]): (t: number) => number {
  const spline = Spline(values.map((value) => [value]));
  return (t) => spline(t)[0];
}
