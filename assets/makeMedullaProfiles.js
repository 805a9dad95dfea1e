// node assets/makeMedullaProfiles.js
// Writes medullaProfiles.ts: the first few moments of the directions in which light leaves a medulla, a byte each.
import { writeFileSync } from "node:fs";
import { importTypeScript } from "../scripts/importTypeScript.js";
import { crossDisc, crossSlab, seeded } from "./medullaWalks.js";

const photons = 100_000;
const { axes, cosines, sines, degrees, legendre } = await importTypeScript(
  `export * from "./plugins/hair/fibres/doubleCylinder/profileLayout.ts";`,
);
const random = seeded(2017);
const nodesOf = ({ count, valueAt }) => Array.from({ length: count }, (_, node) => valueAt(node / (count - 1)));

function discMoments(medium, offset) {
  const sums = new Array(cosines + sines).fill(0);
  for (let photon = 0; photon < photons; photon++) {
    const turn = crossDisc(random, medium, offset);
    for (let k = 0; k < cosines; k++) sums[k] += Math.cos((k + 1) * turn);
    for (let k = 0; k < sines; k++) sums[cosines + k] += Math.sin((k + 1) * turn);
  }
  return sums.map((sum) => sum / photons);
}

function slabMoments(medium, entry) {
  const sides = [0, 1].map(() => new Array(degrees + 1).fill(0));
  for (let photon = 0; photon < photons; photon++) {
    const { sine, isThrough } = crossSlab(random, medium, entry);
    legendre(sine).forEach((value, degree) => (sides[+isThrough][degree] += value));
  }
  return sides.flatMap(([count, ...sums]) => sums.map((sum) => sum / count));
}

function tabulate(axis, moments) {
  const values = nodesOf(axes.scattering).flatMap((scattering) =>
    nodesOf(axes.anisotropy).flatMap((anisotropy) =>
      nodesOf(axis).flatMap((entry) => moments({ scattering, anisotropy }, entry)),
    ),
  );
  return Buffer.from(values.map((value) => 128 + Math.round(127 * value))).toString("base64");
}

writeFileSync(
  new URL("medullaProfiles.ts", import.meta.url),
  `// Made by makeMedullaProfiles.js, and laid out as plugins/hair/fibres/doubleCylinder/profileLayout.ts says.
export const discBytes =
  "${tabulate(axes.offset, discMoments)}";
export const slabBytes =
  "${tabulate(axes.inclination, slabMoments)}";
`,
);
