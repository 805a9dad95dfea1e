// The suite's own checks must find what they are for, and its cases must cover the package.
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { openRenderer } from "../support/renderer.js";
import { actors, looks } from "./page/actors.js";
import { openDevice } from "./support/device.js";
import { checkShaders } from "./support/glsl.js";
import { changedShare } from "./support/pictures.js";
import { profiles } from "./support/profiles.js";

describe("the cases", () => {
  let device;
  beforeAll(async () => (device = await openDevice(profiles["Chromium on WebGL2"])));
  afterAll(() => device.close());

  test("hold every plugin and look that the package exports", async () => {
    const features = await device.call("listFeatures");
    const used = [];
    for (const actor of Object.keys(actors)) used.push(...(await device.call("listPluginsOf", { actor })));
    expect(features.plugins).toContain("ToonPlugin");
    expect(features.plugins.filter((name) => !used.includes(name))).toEqual([]);
    expect(features.looks.sort()).toEqual([...looks].sort());
  });

  test("show each kind of light", async () => {
    const { all, without } = await device.call("drawWithoutEachLight");
    const shown = Object.keys(without).filter((name) => changedShare(without[name], all) > 0.1);
    expect(shown).toEqual(["sun", "point", "spot", "sky", "panel", "lamp"]);
  });
});

describe("the check of GLSL", () => {
  const faultsOf = (code) =>
    checkShaders([
      {
        stage: "frag",
        source: `#version 300 es\nprecision highp float; uniform sampler2D map; in vec2 uv; out vec4 color;\n${code}\n`,
      },
    ]).join();
  const cut = "void cut() { if (uv.x < 0.5) discard; }";

  test.each([
    ["an implicit conversion", "void main() { color.r = uv.x * 2; }", "wrong operand types"],
    [
      "a derivative after a discard",
      `${cut} void main() { cut(); color.r = fwidth(uv.x); }`,
      "main calls fwidth after cut",
    ],
    [
      "a read in a macro",
      `#define READ texture\n${cut} vec4 get() { return READ(map, uv); } void main() { cut(); color = get(); }`,
      "get calls texture",
    ],
    [
      "a read in a loop's next turn",
      "void main() { for (int i = 0; i < 4; i++) { color += texture(map, uv); if (color.a > 1.0) { discard; } } }",
      "main calls texture",
    ],
    [
      "a read in a loop that ends early",
      "void main() { for (int i = 0; i < 4; i++) { color += texture(map, uv); if (color.a > 1.0) break; } }",
      "may end early",
    ],
  ])("finds %s", (_, code, fault) => expect(faultsOf(code)).toContain(fault));

  test("allows an explicit level after a discard", () =>
    expect(faultsOf(`${cut} void main() { color.r = dFdx(uv.x); cut(); color += textureLod(map, uv, 0.0); }`)).toBe(
      "",
    ));
});

test("the imitated limits refuse what is over them", async () => {
  const limits = {
    MAX_TEXTURE_SIZE: 2048,
    MAX_VERTEX_ATTRIBS: 1,
    MAX_VARYING_VECTORS: 2,
    MAX_FRAGMENT_UNIFORM_VECTORS: 6,
    MAX_TEXTURE_IMAGE_UNITS: 0,
  };
  const renderer = await openRenderer({
    setup: `import { imposeLimits, refuseConvertedAttributes } from "./test/devices/page/limits.js";
      imposeLimits(${JSON.stringify(limits)});
      refuseConvertedAttributes();`,
  });
  const scene = ({ engine }) => {
    engine.createRawTexture(null, 1, 3072, B.Constants.TEXTUREFORMAT_RGBA, false, false, 1);
    engine.createVertexBuffer([0, 0, 0]);
    engine._gl.vertexAttribPointer(0, 3, engine._gl.SHORT, true, 0, 0);
    // The float shares a vector with the vec3, and the vec2s share one.
    const varyings = (qualifier) =>
      ["vec3 a", "float b", "vec2 c", "vec2 d", "vec4 e"].map((each) => `${qualifier} ${each};`).join("\n");
    engine.createRawShaderProgram(
      engine.createPipelineContext(),
      `#version 300 es\nin vec4 p; in vec4 q; ${varyings("out")} void main() { gl_Position = p + q; }`,
      `#version 300 es\nprecision highp float; ${varyings("in")} out vec4 color; uniform mat4 m[2]; uniform sampler2D map;
      void main() { color = m[1] * m[0] * (vec4(a, b) + e) + texture(map, c + d); }`,
    );
  };
  const { logged } = await renderer.runLogged("webgl2", scene).finally(renderer.close);
  expect(logged).toEqual(
    expect.arrayContaining([
      "A texture needs 3072, and MAX_TEXTURE_SIZE is 2048.",
      expect.stringContaining("Windows converts"),
      "A program needs 2, and MAX_VERTEX_ATTRIBS is 1.",
      "A program needs 3, and MAX_VARYING_VECTORS is 2.",
      "A program needs 8, and MAX_FRAGMENT_UNIFORM_VECTORS is 6.",
      "A program needs 1, and MAX_TEXTURE_IMAGE_UNITS is 0.",
    ]),
  );
});
