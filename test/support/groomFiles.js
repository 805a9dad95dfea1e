// Writes hair files as their specifications lay them out.

const floats = (values) => Buffer.from(Float32Array.from(values).buffer);

/**
 * @param curves lists of [x, y, z]
 * @param arrays `thicknesses`, `transparencies` and `colors`, each flat
 */
export function yukselFile(curves, { thicknesses, transparencies, colors } = {}) {
  const isEven = curves.every((curve) => curve.length === curves[0].length);
  const arrays = [
    !isEven && Buffer.from(Uint16Array.from(curves, (curve) => curve.length - 1).buffer),
    ...[curves.flat(2), thicknesses, transparencies, colors].map((values) => values && floats(values)),
  ];
  const header = Buffer.alloc(128);
  header.write("HAIR");
  const flags = arrays.reduce((sum, array, bit) => sum + (array ? 1 << bit : 0), 0);
  [curves.length, curves.flat().length, flags, isEven ? curves[0].length - 1 : 0].forEach((value, index) =>
    header.writeUInt32LE(value, 4 + 4 * index),
  );
  return Buffer.concat([header, ...arrays.filter(Boolean)]);
}

/** @param arrays for version 4: `uvs` and `thicknesses` of each curve, flat */
export function tressFxFile(version, curves, { uvs, thicknesses } = {}) {
  const header = Buffer.alloc(version === 4 ? 160 : 148);
  header.writeFloatLE(version, 0);
  header.writeUInt32LE(curves.length, 4);
  header.writeUInt32LE(curves[0].length, 8);
  const sections =
    version === 3
      ? { 144: curves.flat(2) }
      : { 12: curves.flat().flatMap((point) => [...point, 1]), 16: uvs, 24: thicknesses };
  const parts = [header];
  for (const [field, values] of Object.entries(sections)) {
    if (!values) continue;
    header.writeUInt32LE(Buffer.concat(parts).length, +field);
    parts.push(floats(values));
  }
  return Buffer.concat(parts);
}
