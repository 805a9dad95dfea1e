import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { boundsOf } from "../../plugins/groom/curves/guides.js";
import { ParseHairFile, type HairCurves } from "../../plugins/index.js";
import { literal } from "../code/literals.js";
import { growHair } from "../growing.js";
import { naming } from "../messages.js";
import type { Loaded, LoadOptions } from "../model.js";
import { urlOf, type Dropped } from "./dropped.js";

const parse = ({ file }: Dropped) => naming(file.name, async () => ParseHairFile(await file.arrayBuffer()));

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
export async function addHair(
  head: Loaded | undefined,
  files: readonly Dropped[],
  scene: Scene,
  options: LoadOptions,
): Promise<Loaded> {
  const strands = await Promise.all(files.map(parse));
  const groom = { zUp: strands.every(hangsAlongZ) };
  const { mesh, code } = growHair({ strands }, options.groom ?? groom, scene);
  mesh.parent = head?.root ?? null;
  const lighting = { backdrop: [0.3, 0.33, 0.4], hasFloor: false };
  return {
    ...head,
    root: head?.root ?? mesh,
    hair: mesh,
    setup: { lighting, ...head?.setup, preset: null, groom },
    helperCode: [...(head?.helperCode ?? []), code],
    code: [
      `import { ParseHairFile } from "babylon-character-materials";`,
      ...(head?.code ?? []),
      "const read = async (url: string) => ParseHairFile(await (await fetch(url)).arrayBuffer());",
      `const strands = await Promise.all(${literal(files.map(urlOf))}.map(read));`,
      head ? "growHair({ strands }, scene).parent = root;" : "const root = growHair({ strands }, scene);",
    ],
  };
}
