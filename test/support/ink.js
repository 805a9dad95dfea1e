// Outline tests draw pure red lines round pure green surfaces on black.
export const isInk = ([r, g]) => r > 128 && g < 64;
export const isSurface = ([, g]) => g > 128;
export const isBackground = ([r, g, b]) => r + g + b === 0;

/** How many surface pixels touch the background: the holes in an outline. */
export const countGaps = (picture) =>
  picture.count((color, x, y) => isSurface(color) && picture.near(x, y, 1, isBackground));

/** How many pixels that pass `test` in either picture have no such pixel within 1 px in the other. */
export function countStrays(a, b, test = isInk) {
  const strays = (from, to) => from.count((color, x, y) => test(color) && !to.near(x, y, 1, test));
  return strays(a, b) + strays(b, a);
}

/** The width in pixels of a ring of ink round a disc, from their areas. */
export function ringWidth(picture) {
  const disc = picture.count(isSurface);
  return Math.sqrt((disc + picture.count(isInk)) / Math.PI) - Math.sqrt(disc / Math.PI);
}

/** For the test page: `green(stage)` is the surface's material and `outline(stage, node, options)` adds the lines. */
export const inkSetup = `
  window.green = (stage, properties) => stage.material([0, 1, 0], { unlit: true, ...properties });
  window.outline = (stage, root, options) =>
    CM.ToonOutlineRenderer.Get(stage.scene).addMesh(root, { width: 4, color: B.Color3.Red(), ...options });`;
