/** Module code for the test page, which gives it the functions of page/mtoonThree.js. */
export const setup = `import * as peer from "./test/support/page/mtoonThree.js"; Object.assign(window, peer);`;

const isModel = ([r, g, b]) => r > 0 || g < 255 || b > 0;

/** Of the pixels that either picture of `compareWithThree` covers: how many, and the share that differs by over 8/255. */
export function disagreement([ours, theirs]) {
  const pixels = ours.count((color, x, y) => isModel(color) || isModel(theirs.at(x, y)));
  return { pixels, share: ours.differences(theirs, 8) / pixels };
}
