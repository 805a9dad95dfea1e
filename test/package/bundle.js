// node bundle.js webpack|vite entry.js: writes the application as one minified script, webpack|vite/app.js.
import { resolve } from "node:path";
import { promisify } from "node:util";

const bundlers = {
  async webpack(entry, path) {
    const [{ default: webpack }, { EsbuildPlugin }] = [await import("webpack"), await import("esbuild-loader")];
    const optimization = { minimizer: [new EsbuildPlugin({ target: "es2022" })] };
    const output = { path, filename: "app.js", asyncChunks: false };
    const stats = await promisify(webpack)({ mode: "production", entry, output, optimization, performance: false });
    if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString("errors-warnings"));
  },
  async vite(entry, outDir) {
    const output = { format: "iife", entryFileNames: "app.js" };
    const build = { outDir, rolldownOptions: { input: entry, output } };
    await (await import("vite")).build({ build, logLevel: "error" });
  },
};

const [name, entry] = process.argv.slice(2);
await bundlers[name](resolve(entry), resolve(name));
