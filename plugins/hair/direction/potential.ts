import type { Vector2 } from "@babylonjs/core/Maths/math.vector.js";

const iterations = 80;

/**
 * A value for each point whose gradient is as near as can be to the unit vectors `slopes`, by least squares and
 * conjugate gradients (as in Bommes et al. 2009, "Mixed-Integer Quadrangulation", without the integers).
 * @param triangles three indices into `points` each
 * @param stiffness how much more an error across a slope counts than one in its steepness. A high value keeps the level
 *   lines on course where they converge.
 */
export function fitPotential(
  points: Vector2[],
  triangles: number[],
  slopes: Vector2[],
  stiffness: number,
): Float64Array {
  // Two equations for each triangle, each with a factor for three corners.
  const factors = new Float64Array(2 * triangles.length);
  const residual = new Float64Array(points.length);
  const diagonal = new Float64Array(points.length).fill(1e-12);
  for (let first = 0; first < triangles.length; first += 3) {
    const corners = triangles.slice(first, first + 3);
    const [a, b, c] = corners.map((corner) => points[corner]);
    const area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    if (!(Math.abs(area) > 1e-12)) continue;
    const slope = slopes[corners[0]].add(slopes[corners[1]]).addInPlace(slopes[corners[2]]).normalize();
    const root = Math.sqrt(Math.abs(area));
    [c.subtract(b), a.subtract(c), b.subtract(a)].forEach((edge, corner) => {
      const along = ((edge.x * slope.y - edge.y * slope.x) * root) / area;
      const across = (edge.dot(slope) * root * Math.sqrt(stiffness)) / area;
      factors[2 * first + corner] = along;
      factors[2 * first + 3 + corner] = across;
      residual[corners[corner]] += along * root;
      diagonal[corners[corner]] += along * along + across * across;
    });
  }

  const values = new Float64Array(points.length);
  const step = new Float64Array(points.length);
  const image = new Float64Array(points.length);
  let previous = Infinity;
  for (let iteration = 0; iteration < iterations; iteration++) {
    let error = 0;
    for (let at = 0; at < step.length; at++) error += residual[at] ** 2 / diagonal[at];
    if (error < 1e-16) break;
    for (let at = 0; at < step.length; at++) step[at] = residual[at] / diagonal[at] + (step[at] * error) / previous;
    previous = error;
    image.fill(0);
    let curvature = 0;
    for (let row = 0; row < factors.length; row += 3) {
      const first = (row - (row % 6)) / 2;
      let sum = 0;
      for (let corner = 0; corner < 3; corner++) sum += factors[row + corner] * step[triangles[first + corner]];
      for (let corner = 0; corner < 3; corner++) image[triangles[first + corner]] += factors[row + corner] * sum;
      curvature += sum * sum;
    }
    for (let at = 0; at < step.length; at++) {
      values[at] += (step[at] * error) / curvature;
      residual[at] -= (image[at] * error) / curvature;
    }
  }
  return values;
}
