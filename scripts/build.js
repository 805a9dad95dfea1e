// Builds dist/: the ES modules with their types, and the script for Babylon's global.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";

async function run(command) {
  // Output goes to stderr, since `npm pack --json` prints its result on stdout.
  const [status] = await once(spawn(command, { shell: true, stdio: ["ignore", 2, 2] }), "exit");
  if (status !== 0) process.exitCode = 1;
  return status === 0;
}

rmSync("dist", { recursive: true, force: true });
if (await run("node scripts/shaders/build.js")) {
  await Promise.all([run("tsc -p tsconfig.build.json"), run("webpack --config-name script")]);
}
