import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { boundsOf } from "../../plugins/groom/curves/guides.js";
import { ParseHairFile, type HairCurves } from "../../plugins/index.js";
import { literal } from "../code/literals.js";
import { growHair } from "../growing.js";
import type { Model } from "../model.js";
import { urlOf, type Dropped } from "./drop.js";

async function parse({ file }: Dropped): Promise<HairCurves> {
  try {
    return ParseHairFile(await file.arrayBuffer());
  } catch (error) {
    const problem = (error as Error).message.replace(/^.*?ParseHairFile\W+/, "");
    throw new Error(`"${file.name}" could not be loaded: ${problem}`, { cause: error });
  }
}

/** Neither format says which way is up, but long hair hangs down. Short hair that is swept back drops too little. */
function hangsAlongZ({ positions, pointCounts }: HairCurves): boolean {
  const fall = new Vector3();
  let first = 0;
  for (const count of pointCounts) {
    fall.addInPlace(Vector3.FromArray(positions, 3 * first));
    first += count;
    fall.subtractInPlace(Vector3.FromArray(positions, 3 * (first - 1)));
  }
  const { y, z } = fall.scale(1 / pointCounts.length);
  return z > Math.max(3 * Math.abs(y), boundsOf(positions).size.z / 3);
}

/** @param head a model that was dropped with the hair, in whose space the curves lie */
export const hairModel = (files: readonly Dropped[], head?: Model): Model => ({
  name: (head ?? files[0].file).name,
  async load(scene, options) {
    const strands = await Promise.all(files.map(parse));
    const base = await head?.load(scene, options);
    const groom = options.groom ?? { zUp: strands.every(hangsAlongZ) };
    const { mesh, code } = growHair({ strands }, groom, scene);
    mesh.parent = base?.root ?? null;
    const lighting = { backdrop: [0.3, 0.33, 0.4], hasFloor: false };
    return {
      ...base,
      root: base?.root ?? mesh,
      setup: { lighting, ...base?.setup, preset: null, groom },
      growCode: code,
      code: [
        `import { ParseHairFile } from "babylon-character-materials";`,
        ...(base?.code ?? []),
        "const read = async (url: string) => ParseHairFile(await (await fetch(url)).arrayBuffer());",
        `const strands = await Promise.all(${literal(files.map(urlOf))}.map(read));`,
        base ? "growHair({ strands }, scene).parent = root;" : "const root = growHair({ strands }, scene);",
      ],
    };
  },
});
