import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { PNG } from "pngjs";

/** RGBA pixels read back from the test page, top row first: bytes from the canvas, or linear floats. */
export class Picture {
  constructor(width, height, data) {
    Object.assign(this, { width, height, data });
  }

  /** Pictures of one size, side by side. */
  static grid(pictures, columns = pictures.length) {
    const { width, height } = pictures[0];
    const rows = Math.ceil(pictures.length / columns);
    const data = new Uint8Array(width * columns * height * rows * 4);
    pictures.forEach((picture, index) => {
      for (let y = 0; y < height; y++) {
        const row = (Math.floor(index / columns) * height + y) * columns + (index % columns);
        data.set(picture.data.subarray(y * width * 4, (y + 1) * width * 4), row * width * 4);
      }
    });
    return new Picture(width * columns, height * rows, data);
  }

  /** @returns [r, g, b] of the pixel that holds the point */
  at(x, y) {
    const start = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    return [this.data[start], this.data[start + 1], this.data[start + 2]];
  }

  get center() {
    return this.at(this.width / 2, this.height / 2);
  }

  /** How many pixels pass `test([r, g, b], x, y)`. */
  count(test) {
    let count = 0;
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) if (test(this.at(x, y), x, y)) count++;
    }
    return count;
  }

  /** How many pixels differ from another picture's by more than `tolerance` in some channel. NaN differs. */
  differences(other, tolerance = 0) {
    return this.count((color, x, y) =>
      other.at(x, y).some((value, channel) => !(Math.abs(value - color[channel]) <= tolerance)),
    );
  }

  /**
   * Like `differences` for bytes, away from edges. Filtered edges depend on derivatives, which the back ends take from
   * different rows of a pixel quad.
   */
  interiorDifferences(other, tolerance) {
    const differ = (a, b, limit) => a.some((value, channel) => Math.abs(value - b[channel]) > limit);
    return this.count(
      (color, x, y) =>
        differ(color, other.at(x, y), tolerance) && !this.near(x, y, 1, (next) => differ(color, next, 16)),
    );
  }

  /** Whether `test` holds for any pixel within `radius` of (x, y). */
  near(x, y, radius, test) {
    for (let row = Math.max(y - radius, 0); row <= Math.min(y + radius, this.height - 1); row++) {
      for (let column = Math.max(x - radius, 0); column <= Math.min(x + radius, this.width - 1); column++) {
        if (test(this.at(column, row))) return true;
      }
    }
    return false;
  }

  get isFinite() {
    return this.data.every(Number.isFinite);
  }

  save(path) {
    mkdirSync(dirname(path), { recursive: true });
    const { width, height } = this;
    writeFileSync(path, PNG.sync.write({ width, height, data: Buffer.from(this.data) }, { colorType: 2 }));
  }
}

/** Turns the encoded pictures anywhere in a result from the page into Pictures. */
export function revive(value) {
  if (Array.isArray(value)) return value.map(revive);
  if (!value || typeof value !== "object") return value;
  if (!value.encodedPixels) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, revive(each)]));
  const bytes = new Uint8Array(Buffer.from(value.encodedPixels, "base64"));
  return new Picture(value.width, value.height, value.isFloat ? new Float32Array(bytes.buffer) : bytes);
}
