import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { bundle, root } from "../support/bundles.js";
import { openSite } from "../support/chromium.js";
import { countGaps, isSurface } from "../support/ink.js";
import { backends, openRenderer } from "../support/renderer.js";

const name = "babylon-character-materials";
const folder = mkdtempSync(join(tmpdir(), "character-materials-"));
const [repository, app, gitApp] = ["repository", "app", "git-app"].map((child) => join(folder, child));
const installed = (project) => join(project, "node_modules", name);
const read = (...path) => readFileSync(join(...path), "utf8");
const run = (cwd, command, ...words) => execFileSync(command, words, { cwd, encoding: "utf8", stdio: "pipe" });

function install(project, ...packages) {
  mkdirSync(project, { recursive: true });
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  run(project, "npm", "install", "--prefer-offline", "--no-audit", ...packages);
}

beforeAll(() => {
  const [{ filename }] = JSON.parse(run(root, "npm", "pack", "--json", "--pack-destination", folder));
  const babylon = JSON.parse(read(root, "package.json")).devDependencies["@babylonjs/core"];
  cpSync(join(root, "test/package/app"), app, { recursive: true });
  install(app, join(folder, filename), `@babylonjs/core@${babylon}`);
}, 600_000);

afterAll(() => rmSync(folder, { recursive: true }));

test("a git URL installs the same files as the tarball", () => {
  const isSource = (path) => !/^(node_modules|dist|out|\.git)$|\.glsl\.ts$/.test(relative(root, path));
  cpSync(root, repository, { recursive: true, filter: isSource });
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Test");
  install(gitApp, "--legacy-peer-deps", `git+${pathToFileURL(repository)}`);
  const files = (project) => readdirSync(installed(project), { recursive: true }).sort();
  expect(files(gitApp)).toEqual(files(app));
  expect(files(app)).toEqual(expect.arrayContaining(["LICENSE", "README.md", join("dist", "character-materials.js")]));
}, 600_000);

test("the manifest is sound, the types check, and Node imports it without a DOM or the loaders", () => {
  const tool = (path) => join(root, "node_modules", path);
  run(app, "node", tool("publint/src/cli.js"), "--pack", "false", "--level", "warning", "--strict", installed(app));
  run(
    app,
    "node",
    tool("typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "main.ts",
  );
  const script = `import * as all from "${name}"; console.log(typeof all.ToonPlugin);`;
  expect(run(app, "node", "--input-type=module", "-e", script).trim()).toBe("function");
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

test("a minified application with deep imports draws its first ready frame on both back ends", async () => {
  const { page, problems, close } = await openSite({
    "/index.html": '<script src="/main.js"></script>',
    "/main.js": await bundle(read(app, "main.ts"), { loader: "ts", resolveDir: app, minify: true }),
  });
  try {
    for (const backend of backends) {
      const row = await page.evaluate((backend) => window.draw(backend), backend);
      expect([row[4], row[11], row[20], row[44], row[52]]).toEqual([
        "0,0,0",
        "255,0,0",
        "0,0,255",
        "0,255,0",
        "255,0,0",
      ]);
    }
    expect(problems).toEqual([]);
  } finally {
    await close();
  }
});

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
