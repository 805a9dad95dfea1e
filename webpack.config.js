import { EsbuildPlugin } from "esbuild-loader";
import { fileURLToPath } from "node:url";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const shared = {
  resolve: { extensionAlias: { ".js": [".ts", ".js"] } },
  module: { rules: [{ test: /\.ts$/, loader: "esbuild-loader", options: { target: "es2022" } }] },
  performance: false,
  stats: "errors-warnings",
};

/** Babylon's loaders script adds to these objects, so it may come before ours, after it, or not at all. */
function globalOf(request) {
  if (request.startsWith("@babylonjs/loaders/glTF/2.0/")) return "var (BABYLON.GLTF2 ??= {})";
  return request.startsWith("@babylonjs/") ? "var BABYLON" : undefined;
}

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
    entry: { main: ["./playground/main.ts", "./playground/index.html"] },
    module: {
      rules: [
        ...shared.module.rules,
        { test: /index\.html$/, type: "asset/resource", generator: { filename: "[base]" } },
      ],
    },
    optimization: { minimizer: [new EsbuildPlugin({ target: "es2022" })] },
    output: { path: path("out/playground"), clean: true },
    devServer: { host: "127.0.0.1", static: false, client: { overlay: false } },
  },
];
