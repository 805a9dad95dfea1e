import { EsbuildPlugin } from "esbuild-loader";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const shared = {
  resolve: { extensionAlias: { ".js": [".ts", ".js"] } },
  module: { rules: [{ test: /\.ts$/, loader: "esbuild-loader", options: { target: "es2022" } }] },
  optimization: { minimizer: [new EsbuildPlugin({ target: "es2022" })] },
  performance: false,
  stats: "errors-warnings",
};

/** Babylon's loaders script adds to these objects, so it may come before ours, after it, or not at all. */
function globalOf(request) {
  if (request.startsWith("@babylonjs/loaders/glTF/2.0/")) return "var (BABYLON.GLTF2 ??= {})";
  return request.startsWith("@babylonjs/") ? "var BABYLON" : undefined;
}

const copiedAs = (filename) => ({ type: "asset/resource", generator: { filename } });
const stem = (filename) => /([^/\\.]+)[^/\\]*$/.exec(filename)[1];
const unpack = path("scripts/playground/unpackLoader.js");
const styles = readdirSync(path("playground/styles")).map((name) => `./playground/styles/${name}`);

export default [
  {
    ...shared,
    name: "script",
    mode: "production",
    entry: "./plugins/script.ts",
    externals: ({ request }, done) => done(null, globalOf(request)),
    // Not "umd", which sets no global on pages with an AMD loader, such as Babylon's playground.
    output: {
      path: path("dist"),
      filename: "character-materials.js",
      library: { name: "CharacterMaterials", type: "window" },
    },
  },
  {
    ...shared,
    name: "playground",
    mode: "development",
    devtool: false,
    entry: { main: ["./playground/main.ts", "./playground/index.html", ...styles] },
    module: {
      rules: [
        {
          oneOf: [
            { resourceQuery: "?text", type: "asset/source" },
            { resourceQuery: "?help", type: "json", loader: path("scripts/playground/helpLoader.js") },
            { resourceQuery: "?file", ...copiedAs("[base]") },
            { test: /\.(html|css)$/, ...copiedAs("[base]") },
            { test: /\.exr\.js$/, loader: unpack, ...copiedAs(({ filename }) => `${stem(filename)}.hdr`) },
            { test: /\.webp\.js$/, loader: unpack, ...copiedAs(({ filename }) => `matcap-${stem(filename)}.webp`) },
            ...shared.module.rules,
          ],
        },
      ],
    },
    output: { path: path("out/playground"), publicPath: "", clean: true },
    devServer: { host: "127.0.0.1", static: false, client: { overlay: false } },
  },
];
