import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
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

/** Neither format says which way is up, but hair hangs down. */
function hangsAlongZ(sets: readonly HairCurves[]): boolean {
  const sum = new Vector3();
  let length = 0;
  for (const { positions, pointCounts } of sets) {
    let first = 0;
    for (const count of pointCounts) {
      const root = Vector3.FromArray(positions, 3 * first);
      first += count;
      const chord = Vector3.FromArray(positions, 3 * (first - 1)).subtractInPlace(root);
      sum.addInPlace(chord);
      length += chord.length();
    }
  }
  return -sum.z > Math.max(3 * Math.abs(sum.y), length / 2);
}

/** @param head a model that was dropped with the hair, in whose space the curves lie */
export const hairModel = (files: readonly Dropped[], head?: Model): Model => ({
  name: (head ?? files[0].file).name,
  async load(scene, options) {
    const strands = await Promise.all(files.map(parse));
    const base = await head?.load(scene, options);
    const groom = options.groom ?? { zUp: hangsAlongZ(strands) };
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
