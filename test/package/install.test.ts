import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { bundle, root } from "../support/bundles.js";
import * as cast from "../support/cast.js";
import { countGaps, isSurface } from "../support/ink.js";
import { backends, openRenderer } from "../support/renderer.js";
import { useRenderer } from "../support/useRenderer.js";

const fromSource = useRenderer({ setup: cast.setup });
const name = "babylon-character-materials";
const folder = mkdtempSync(join(tmpdir(), "character-materials-"));
const [repository, app, gitApp] = ["repository", "app", "git-app"].map((child) => join(folder, child));
const installed = (project) => join(project, "node_modules", name);
const tool = (path) => join(root, "node_modules", path);
const read = (...path) => readFileSync(join(...path), "utf8");
const run = (cwd, command, ...words) => execFileSync(command, words, { cwd, encoding: "utf8", stdio: "pipe" });

function install(project, ...packages) {
  mkdirSync(project, { recursive: true });
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  run(project, "npm", "install", "--prefer-offline", "--no-audit", ...packages);
}

function build(bundler, entry) {
  run(app, "node", join(root, "test/package/bundle.js"), bundler, entry);
  return [read(app, bundler, "app.js")];
}

const isSource = (path) => !/^(node_modules|dist|out|\.git)$|\.glsl\.ts$/.test(relative(root, path));

beforeAll(() => {
  cpSync(root, repository, { recursive: true, filter: isSource });
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Test");
  install(gitApp, "--legacy-peer-deps", `git+${pathToFileURL(repository)}`);

  const [{ filename }] = JSON.parse(run(root, "npm", "pack", "--json", "--pack-destination", folder));
  const babylon = JSON.parse(read(root, "package.json")).devDependencies["@babylonjs/core"];
  cpSync(join(root, "test/package/app"), app, { recursive: true });
  install(app, join(folder, filename), `@babylonjs/core@${babylon}`);
  // Compiling the application checks the package's types.
  const strict = ["--strict", "--skipLibCheck", "--module", "nodenext"];
  run(app, "node", tool("typescript/bin/tsc"), ...strict, "main.ts", "viewer.ts", "authoring.ts");
}, 600_000);

afterAll(() => rmSync(folder, { recursive: true }));

test("a git URL and the tarball install every module with its types, the script build and nothing else", () => {
  const filesIn = (path) =>
    readdirSync(path, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(path, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
  const modules = filesIn(repository)
    .filter((path) => /^(src|plugins|assets)\/.*\.(ts|glsl)$/.test(path))
    .flatMap((path) => [".js", ".d.ts"].map((ending) => `dist/es/${path.replace(/\.ts$/, "")}${ending}`));
  const expected = ["CHANGELOG.md", "LICENSE", "README.md", "package.json", "dist/character-materials.js", ...modules];
  for (const project of [gitApp, app]) expect(filesIn(installed(project)).sort()).toEqual(expected.sort());
});

test("the manifest is sound, and Node imports it without a DOM or the loaders", () => {
  run(app, "node", tool("publint/src/cli.js"), "--pack", "false", "--level", "warning", "--strict", installed(app));
  const script = `import * as all from "${name}"; console.log(typeof all.ToonPlugin);`;
  expect(run(app, "node", "--input-type=module", "-e", script).trim()).toBe("function");
});

test("the package asks nothing of the network", () => {
  expect(read(installed(app), "dist/character-materials.js")).not.toMatch(/https?:\/\/|XMLHttpRequest|WebSocket/);
});

test("importing ToonPlugin brings in no other feature", async () => {
  const code = await bundle(`export { ToonPlugin } from "${name}";`, {
    resolveDir: app,
    format: "esm",
    external: ["@babylonjs/*"],
  });
  const features = new Set([...code.matchAll(/^\/\/ .*dist\/es\/plugins\/(\w+)\//gm)].map((match) => match[1]));
  expect([...features]).toEqual(["toon"]);
});

test("only the authoring entry brings in the translator, and shaders can be read", async () => {
  const options = { resolveDir: app, format: "esm", external: ["@babylonjs/*"] };
  const [main, authoring] = await Promise.all(
    [name, `${name}/authoring`].map((entry) => bundle(`export * from "${entry}";`, options)),
  );
  expect([main, authoring].map((code) => /src\/glsl\/|extern vec/.test(code))).toEqual([false, true]);
  expect(main).toContain("float cmLuminance(vec3 color) {\n  return dot(color, ");
  expect(main).toContain("fn cmLuminance(color: vec3f) -> f32 {\n  return dot(color, ");
});

test("a minified application defines a plugin of its own, which draws under toon on both back ends", async () => {
  const renderer = await openRenderer({ scripts: build("vite", "authoring.js") });
  try {
    for (const backend of backends) {
      const picture = await renderer.run(backend, (stage) => {
        stage.orthographic(1);
        stage.sun([0, 0, -1]);
        CM.addSnow(stage.sphere({ material: stage.material([1, 0, 0]) }).material);
        return stage.capture();
      });
      // The edge is where the normal's y is 1 − 2 × coverage = ½: a quarter of the way down.
      expect(picture.at(64, 29)).toEqual([0, 0, 255]);
      expect(picture.at(64, 35)).toEqual([255, 0, 0]);
    }
  } finally {
    await renderer.close();
  }
}, 300_000);

test("minified webpack and Vite applications with deep imports draw every feature as all of Babylon does", async () => {
  const draw = async (scripts, backend, scene, input) => {
    const renderer = await openRenderer({ scripts, setup: cast.setup });
    return renderer.run(backend, scene, input, cast.options).finally(renderer.close);
  };
  const create = (stage) => (window.assembleCast(stage), stage.capture());
  const load = async (stage, json) => stage.capture(await B.LoadSceneAsync(`data:${json}`, stage.engine));
  const saved = read(root, "test/fixtures/format-1.babylon");
  const cases = [
    ["webpack", "main.js", "webgl2", create],
    ["vite", "main.js", "webgpu", create],
    ["vite", "viewer.js", "webgl2", load],
  ];
  for (const [bundler, entry, backend, scene] of cases) {
    const reference = await fromSource.run(backend, create, null, cast.options);
    expect(cast.drawnCells(reference)).toEqual(cast.names);
    const picture = await draw(build(bundler, entry), backend, scene, saved);
    expect([bundler, entry, cast.cellsThatDiffer(picture, reference)]).toEqual([bundler, entry, []]);
  }
}, 600_000);

test("the script build binds to Babylon's own script, also beside an AMD loader", async () => {
  const amd = "window.define = Object.assign(() => {}, { amd: {} });";
  const scripts = [
    read(root, "node_modules/babylonjs/babylon.js"),
    amd,
    read(installed(app), "dist/character-materials.js"),
  ];
  const renderer = await openRenderer({ scripts });
  try {
    for (const backend of backends) {
      const picture = await renderer.run(backend, (stage) => {
        stage.sun([1, 0, 0]);
        const mesh = stage.sphere({ material: stage.material([0, 1, 0]) });
        new CM.ToonPlugin(mesh.material, { shadeColor: B.Color3.White() });
        new CM.ToonOutlineRenderer(stage.scene).addMesh(mesh, { width: 3, color: B.Color3.Red() });
        return stage.capture();
      });
      expect(picture.at(40, 64)).toEqual([0, 255, 0]);
      expect(picture.count(isSurface)).toBeGreaterThan(4000);
      expect(countGaps(picture)).toBe(0);
    }
  } finally {
    await renderer.close();
  }
});
