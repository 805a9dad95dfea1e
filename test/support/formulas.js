// Vector arithmetic for expected values, and the sphere that `stage.sphere()` shows after `stage.orthographic()`.
import { expect } from "@jest/globals";

export const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
export const scale = (a, factor) => a.map((value, index) => value * (factor[index] ?? factor));
export const add = (a, b) => a.map((value, index) => value + b[index]);
export const normalize = (a) => scale(a, 1 / Math.hypot(...a));
export const mix = (a, b, amount) => add(scale(a, 1 - amount), scale(b, amount));
export const clamp = (x) => Math.min(Math.max(x, 0), 1);

export const closeTo = (color, digits = 2) => color.map((value) => expect.closeTo(value, digits));

/**
 * Checks a linear picture of the unit sphere against `shade(normal)`, with z toward the viewer. Pixels are skipped
 * where the formula changes by more than the tolerance within a pixel and a half, since edges are filtered.
 */
export function expectSphere(picture, shade, tolerance = 0.02) {
  const size = 2.5 / picture.width;
  const expectedAt = (x, y) => shade([x, y, Math.sqrt(1 - x * x - y * y)]);
  const isNear = (a, b, limit) => a.every((value, channel) => Math.abs(value - b[channel]) <= limit);
  const wrong = [];
  const checked = picture.count((color, column, row) => {
    const [x, y] = [(column + 0.5) * size - 1.25, 1.25 - (row + 0.5) * size];
    if (Math.hypot(x, y) > 0.94) return false;
    const expected = expectedAt(x, y);
    const around = [-1.5, 1.5].flatMap((dx) => [-1.5, 1.5].map((dy) => expectedAt(x + dx * size, y + dy * size)));
    if (!around.every((other) => isNear(other, expected, 4 * tolerance))) return false;
    if (!isNear(color, expected, tolerance)) wrong.push({ column, row, color, expected });
    return true;
  });
  expect(wrong.slice(0, 3)).toEqual([]);
  expect(checked).toBeGreaterThan(0.2 * picture.width ** 2);
}
