/** The lower envelope of parabolas along one line, in place (Felzenszwalb and Huttenlocher 2012, "Distance Transforms of Sampled Functions"). */
function sweep(squares: Float64Array, start: number, step: number, length: number): void {
  const line = Float64Array.from({ length }, (_, index) => squares[start + index * step]);
  const sites = [0];
  const borders = [-Infinity];
  for (let index = 1; index < length; index++) {
    const crossing = (site: number) => (line[index] + index ** 2 - line[site] - site ** 2) / (2 * (index - site));
    while (crossing(sites.at(-1)!) <= borders.at(-1)!) {
      sites.pop();
      borders.pop();
    }
    borders.push(crossing(sites.at(-1)!));
    sites.push(index);
  }
  for (let index = 0, nearest = 0; index < length; index++) {
    while (borders[nearest + 1] < index) nearest++;
    squares[start + index * step] = line[sites[nearest]] + (index - sites[nearest]) ** 2;
  }
}

/** The distance in texels from each texel to the edge of those that equal `target`, which is negative for them. */
export function distanceTo(mask: Uint8Array, target: number, width: number): Float64Array {
  const height = mask.length / width;
  const far = (width + height) ** 2;
  const squares = Float64Array.from(mask, (value) => (value === target ? 0 : far));
  for (let x = 0; x < width; x++) sweep(squares, x, width, height);
  for (let y = 0; y < height; y++) sweep(squares, y * width, 1, width);
  return squares.map((square) => Math.sqrt(square) - 0.5);
}
