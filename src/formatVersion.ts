import { CharacterMaterialError } from "./errors.js";

/** The version of what this package writes into saved scenes. */
export const formatVersion = 1;

export function checkFormatVersion(owner: string, version: unknown): void {
  if (version === formatVersion) return;
  throw new CharacterMaterialError(owner, `cannot read saved format ${String(version)}. Update this package.`);
}
