// Roughness from 0 to 1 as the widths of lobes (Chiang et al. 2016, "A Practical and Controllable Hair and Fur Model
// for Production Path Tracing").

/** The standard deviation, in radians, of the first highlight along the fibre. */
export const lobeWidth = (roughness: number): number =>
  0.726 * roughness + 0.812 * roughness ** 2 + 3.7 * roughness ** 20;

/** The scale of the logistic lobe around the fibre. */
export const logisticScale = (roughness: number): number =>
  Math.sqrt(Math.PI / 8) * (0.265 * roughness + 1.194 * roughness ** 2 + 5.372 * roughness ** 22);

/** A mass of fibres has the colour exp(−√absorption × this). */
export const colorDepth = (b: number): number =>
  5.969 + b * (-0.215 + b * (2.532 + b * (-10.73 + b * (5.574 + b * 0.245))));
