const leafSize = 8;

/** Finds nearest neighbours in any number of dimensions (Bentley 1975, k-d trees). */
export class PointTree {
  /** The result of `find`, nearest first. */
  readonly found = new Uint32Array(8);
  readonly squaredDistances = new Float64Array(8);
  private readonly order: Uint32Array;
  /** The axis that splits each range, kept at the range's middle. */
  private readonly axes: Uint8Array;
  private readonly target: Float64Array;
  private last = 0;

  constructor(
    private readonly points: Float32Array,
    private readonly size = 3,
  ) {
    this.order = new Uint32Array(points.length / size).map((_, index) => index);
    this.axes = new Uint8Array(this.order.length);
    this.target = new Float64Array(size);
    this.split(0, this.order.length - 1);
  }

  /** Finds up to `count` points near the one that starts at `source[at]`. @returns the nearest */
  find(source: Float32Array, at: number, count = 1): number {
    for (let axis = 0; axis < this.size; axis++) this.target[axis] = source[at + axis];
    for (let rank = 0; rank < count; rank++) this.squaredDistances[rank] = Infinity;
    this.last = count - 1;
    this.search(0, this.order.length - 1);
    return this.found[0];
  }

  private split(first: number, last: number): void {
    if (last - first < leafSize) return;
    const { points, order, size } = this;
    const middle = (first + last) >> 1;
    const step = Math.ceil((last - first) / 16);
    for (let axis = 0, widest = 0; axis < size; axis++) {
      let [min, max] = [Infinity, -Infinity];
      for (let at = first; at <= last; at += step) {
        min = Math.min(min, points[size * order[at] + axis]);
        max = Math.max(max, points[size * order[at] + axis]);
      }
      if (max - min > widest) [widest, this.axes[middle]] = [max - min, axis];
    }
    // Hoare's selection puts the median in the middle.
    const axis = this.axes[middle];
    for (let low = first, high = last; low < high;) {
      const pivot = points[size * order[middle] + axis];
      let [left, right] = [low, high];
      while (left <= right) {
        while (points[size * order[left] + axis] < pivot) left++;
        while (points[size * order[right] + axis] > pivot) right--;
        if (left > right) break;
        const moved = order[left];
        order[left++] = order[right];
        order[right--] = moved;
      }
      if (right < middle) low = left;
      if (left > middle) high = right;
    }
    this.split(first, middle - 1);
    this.split(middle + 1, last);
  }

  private search(first: number, last: number): void {
    if (last - first < leafSize) {
      for (let at = first; at <= last; at++) this.offer(this.order[at]);
      return;
    }
    const middle = (first + last) >> 1;
    const axis = this.axes[middle];
    const gap = this.target[axis] - this.points[this.size * this.order[middle] + axis];
    this.search(gap < 0 ? first : middle + 1, gap < 0 ? middle - 1 : last);
    if (gap * gap >= this.squaredDistances[this.last]) return;
    this.offer(this.order[middle]);
    this.search(gap < 0 ? middle + 1 : first, gap < 0 ? last : middle - 1);
  }

  private offer(point: number): void {
    const { found, squaredDistances, size, target, points } = this;
    let distance = 0;
    for (let axis = 0; axis < size; axis++) {
      const gap = target[axis] - points[size * point + axis];
      distance += gap * gap;
    }
    let rank = this.last;
    if (distance >= squaredDistances[rank]) return;
    for (; rank && distance < squaredDistances[rank - 1]; rank--) {
      squaredDistances[rank] = squaredDistances[rank - 1];
      found[rank] = found[rank - 1];
    }
    squaredDistances[rank] = distance;
    found[rank] = point;
  }
}
