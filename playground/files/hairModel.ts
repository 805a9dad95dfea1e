import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { boundsOf } from "../../plugins/groom/curves/guides.js";
import { ParseHairFile, type HairCurves } from "../../plugins/index.js";
import { literal } from "../code/literals.js";
import { growHair } from "../growing.js";
import { naming } from "../messages.js";
import type { Loaded, LoadOptions } from "../model.js";
import { urlOf, type Dropped } from "./dropped.js";

const lighting = { backdrop: [0.3, 0.33, 0.4], hasFloor: false };

const parse = ({ file }: Dropped) => naming(file.name, async () => ParseHairFile(await file.arrayBuffer()));

/** Only USD says which way is up, but long hair hangs down. Short hair that is swept back drops too little. */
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
  if (head?.isMirrored) mesh.scaling.x = -1;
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
      "const hair = growHair({ strands }, scene);",
      head ? "hair.parent = root;" : "const root = hair;",
      ...(head?.isMirrored ? ["hair.scaling.x = -1;"] : []),
    ],
  };
}

/** Grows hair in place of a model's meshes of lines. */
export function addLineHair(model: Loaded, lines: readonly Mesh[], options: LoadOptions): Loaded {
  const names = lines.map(({ name }) => name);
  const { mesh, code } = growHair({ strands: [...lines] }, options.groom ?? {}, model.root.getScene());
  for (const each of lines) each.dispose(true);
  mesh.setParent(model.root);
  return {
    ...model,
    hair: mesh,
    setup: { ...model.setup, preset: null, groom: {} },
    helperCode: [...(model.helperCode ?? []), code],
    code: [
      ...model.code,
      `const lines = root.getChildMeshes<Mesh>().filter((mesh) => mesh.material && ${literal(names)}.includes(mesh.name));`,
      "const hair = growHair({ strands: lines }, scene);",
      "for (const each of lines) each.dispose(true);",
      "hair.setParent(root);",
    ],
  };
}
