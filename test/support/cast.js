// Reads pictures of page/cast.js.
export const setup = `import * as cast from "./test/support/page/cast.js";
  import { createEngine, replaceContext, Stage } from "./test/support/page/stage.js";
  Object.assign(window, cast, { createEngine, replaceContext, Stage });`;

export const names = ["anime", "dota2", "mtoon", "hair", "hull", "screen", "fur", "strands", "cards"];

const cell = 40;
export const options = { size: 3 * cell };

const cellsWhere = (picture, least, test) =>
  names.filter(
    (_, index) =>
      picture.count((color, x, y) => Math.floor(x / cell) + 3 * Math.floor(y / cell) === index && test(color, x, y)) >=
      least,
  );

export const drawnCells = (picture) => cellsWhere(picture, 40, (color) => Math.max(...color) > 0);

export const cellsThatDiffer = (picture, other) =>
  cellsWhere(picture, 1, (color, x, y) =>
    other.at(x, y).some((value, channel) => Math.abs(value - color[channel]) > 2),
  );
