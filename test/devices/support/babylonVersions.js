import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../support/bundles.js";

/**
 * Installs the newest Babylon in a range of versions, apart from the project's own.
 * @returns the folder, for `babylonBundle`
 */
export function installBabylon(range) {
  const folder = join(root, "out/babylon", range);
  mkdirSync(folder, { recursive: true });
  const packages = ["core", "loaders", "materials"].map((name) => `@babylonjs/${name}@${range}`);
  const flags = ["--no-save", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"];
  execFileSync("npm", ["install", "--prefix", folder, ...flags, ...packages]);
  return folder;
}
