import { EsbuildPlugin } from "esbuild-loader";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import webpack from "webpack";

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

/** Imports every shader ahead of the code. gzip looks back only 32 kB, so it does better with like text together. */
function scriptEntry() {
  const shaders = ["src", "plugins"].flatMap((folder) =>
    readdirSync(path(folder), { recursive: true })
      .filter((name) => name.endsWith(".glsl"))
      .sort()
      .map((name) => `import ${JSON.stringify(path(`${folder}/${name}.ts`))};`),
  );
  const code = `${shaders.join("")}export * from ${JSON.stringify(path("plugins/script.ts"))};`;
  return `data:text/javascript;base64,${Buffer.from(code).toString("base64")}`;
}

/** Vite's minifier, Oxc, gives a smaller script than terser or esbuild, in a fiftieth of terser's time. */
function minifyWithOxc(compiler) {
  compiler.hooks.thisCompilation.tap("oxc", (compilation) => {
    const stage = webpack.Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE_SIZE;
    compilation.hooks.processAssets.tapPromise({ name: "oxc", stage }, async (assets) => {
      const { minifySync } = await import("vite");
      for (const [name, asset] of Object.entries(assets)) {
        const { code, errors } = minifySync(name, asset.source(), { compress: { target: "es2022" } });
        if (errors.length) throw new Error(errors[0].message);
        compilation.updateAsset(name, new webpack.sources.RawSource(code));
      }
    });
  });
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
    entry: scriptEntry,
    // Webpack keeps the order of imports only where they have side effects.
    module: { rules: [...shared.module.rules, { test: /\.glsl\.ts$/, sideEffects: true }] },
    optimization: { minimizer: [minifyWithOxc] },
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
    optimization: { minimizer: [new EsbuildPlugin({ target: "es2022" })] },
    output: { path: path("out/playground"), publicPath: "", clean: true },
    devServer: { host: "127.0.0.1", static: false, client: { overlay: false } },
  },
];
