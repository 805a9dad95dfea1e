import { announce, CharacterMaterialError } from "./errors.js";

/**
 * The version of what this package writes into saved scenes, under the key "format". Babylon's glTF loader would claim
 * a `data:` scene that held both the words "asset" and "version".
 */
export const formatVersion = 1;

export function checkFormatVersion(owner: string, version: unknown): void {
  if (version === formatVersion) return;
  throw new CharacterMaterialError(owner, `cannot read saved format ${String(version)}. Update this package.`);
}

/** Reads one record of a saved scene. Errors are also announced, since `LoadSceneAsync` resolves without a word. */
export function readSaved(owner: string, version: unknown, read: () => void): void {
  try {
    checkFormatVersion(owner, version);
    read();
  } catch (error) {
    if (error instanceof CharacterMaterialError) announce(error);
    throw error;
  }
}
