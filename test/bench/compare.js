const isDrawn = (picture) => {
  const background = picture.at(0, 0);
  return (color) => color.some((value, channel) => Math.abs(value - background[channel]) > 4);
};

/** How many pixels differ from the corner's colour. */
export const coverage = (picture) => picture.count(isDrawn(picture));

/** Whether all pictures show something, over the same area within a fraction. */
export function coverAlike(pictures, tolerance = 0.05) {
  const areas = Object.values(pictures).map(coverage);
  return Math.min(...areas) > 0 && Math.min(...areas) >= (1 - tolerance) * Math.max(...areas);
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
