// Builds dist/: the ES modules with their types, and the script for Babylon's global.
import { execSync } from "node:child_process";
import { rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
for (const command of ["node scripts/shaders/build.js", "tsc -p tsconfig.build.json", "webpack --config-name script"]) {
  // Output goes to stderr, since `npm pack --json` prints its result on stdout.
  execSync(command, { stdio: ["ignore", 2, 2] });
}
