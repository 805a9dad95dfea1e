// Makes files for the Dota 2 importer, in Node or in the test page.

/** Truevision run-length packets: repeats where there are any, else literals of one pixel, the worst case. */
function runLengths(pixels) {
  const bytes = [];
  for (let at = 0, run; at < pixels.length; at += run) {
    const repeats = (next) => next?.every((value, channel) => value === pixels[at][channel]);
    for (run = 1; run < 128 && repeats(pixels[at + run]);) run++;
    bytes.push(run > 1 ? 127 + run : 0, ...pixels[at]);
  }
  return bytes;
}

/** A TGA from rows of grey bytes or of [r, g, b, a?], top row first. */
export function tgaBytes(rows, { isRunLength = false, isTopFirst = false } = {}) {
  const pixels = (isTopFirst ? rows : rows.toReversed())
    .flat()
    .map((pixel) => (pixel.length ? [pixel[2], pixel[1], pixel[0], ...pixel.slice(3)] : [pixel]));
  const [width, height, channels] = [rows[0].length, rows.length, pixels[0].length];
  const header = [0, 0, (channels > 1 ? 2 : 3) + 8 * isRunLength, ...Array(9).fill(0)];
  header.push(width & 255, width >> 8, height & 255, height >> 8, channels * 8, 32 * isTopFirst);
  return Uint8Array.from(header.concat(isRunLength ? runLengths(pixels) : pixels.flat()));
}

export const tga = (name, rows, options) => new File([tgaBytes(rows, options)], name);

/** Rows of `texelAt(x, y)`. */
export const rowsOf = (width, height, texelAt) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => texelAt(x, y)));

/** The normal map of a dome. `green` is 1 for green-up and −1 for green-down. */
export const domeRows = (green, size = 32) =>
  rowsOf(size, size, (x, y) => {
    const [right, up] = [(2 * x + 1) / size - 1, 1 - (2 * y + 1) / size];
    const slope = 4 * Math.exp(-4 * (right * right + up * up));
    const normal = [slope * right, green * slope * up, 1];
    return normal.map((value) => Math.round(127.5 + (127.5 * value) / Math.hypot(...normal)));
  });
