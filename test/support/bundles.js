// Builds the scripts of the test page. Babylon is bundled once and cached; the package is bundled from its source.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export async function bundle(contents, options = {}) {
  const { resolveDir = root, loader, ...rest } = options;
  const result = await build({
    stdin: { contents, resolveDir, loader },
    bundle: true,
    write: false,
    logLevel: "error",
    ...rest,
  });
  return result.outputFiles[0].text;
}

/**
 * Sets the globals B and BABYLON to Babylon's core, materials and glTF loader.
 * @param babylonFrom a folder whose node_modules holds the version of Babylon to test against
 */
export async function babylonBundle(babylonFrom = process.env.BABYLON_FROM ?? root) {
  const contents = `
    import * as core from "@babylonjs/core";
    import * as loaders from "@babylonjs/loaders/glTF/index.js";
    import * as gltf2 from "@babylonjs/loaders/glTF/2.0/index.js";
    import { CellMaterial } from "@babylonjs/materials/cell/index.js";
    import { FurMaterial } from "@babylonjs/materials/fur/index.js";
    window.B = window.BABYLON = { ...core, ...loaders, GLTF2: gltf2, CellMaterial, FurMaterial };`;
  const manifest = readFileSync(join(babylonFrom, "node_modules/@babylonjs/core/package.json"));
  const folder = join(root, "node_modules/.cache/test-page");
  const path = join(folder, `${createHash("sha1").update(manifest).update(contents).digest("hex")}.js`);
  if (!existsSync(path)) {
    const code = await bundle(contents, { resolveDir: babylonFrom, minifyWhitespace: true });
    mkdirSync(folder, { recursive: true });
    // Renamed into place, since test workers start together.
    writeFileSync(`${path}.${process.pid}`, code);
    renameSync(`${path}.${process.pid}`, path);
  }
  return readFileSync(path, "utf8");
}

const babylonFromGlobal = {
  name: "babylon-from-global",
  setup(builder) {
    builder.onResolve({ filter: /^@babylonjs\// }, ({ path }) => ({ path, namespace: "global" }));
    builder.onLoad({ filter: /./, namespace: "global" }, ({ path }) => ({
      contents: `module.exports = ${path.includes("/glTF/2.0/") ? "BABYLON.GLTF2" : "BABYLON"};`,
    }));
  },
};

/** Bundles code that imports Babylon against the page's global copy. */
export const bundleForPage = (contents) => bundle(contents, { plugins: [babylonFromGlobal] });
