import { CharacterMaterialError } from "../../../src/errors.js";
import { maxPoints } from "../curves/hairCurves.js";

export function refuse(problem: string, remedy = "Export or download it again."): never {
  throw new CharacterMaterialError("ParseHairFile", `${problem}. ${remedy}`);
}

export function checkPointCount(points: number): void {
  if (points > maxPoints)
    refuse(`the file has ${points} points, over the limit of ${maxPoints}`, "Export fewer strands.");
}
