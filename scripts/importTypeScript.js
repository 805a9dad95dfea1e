import { build } from "esbuild";
import { fileURLToPath } from "node:url";

/** Runs module code that imports this project's TypeScript, by paths from its root, and returns its exports. */
export async function importTypeScript(contents) {
  const resolveDir = fileURLToPath(new URL("..", import.meta.url));
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}
