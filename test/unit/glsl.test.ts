import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { parseWgsl, validate } from "naga-wasm";
import { GlslError } from "../../src/glsl/tokens.js";
import { translate } from "../../src/glsl/translate.js";
import { caseText, glslCases } from "../support/glslCases.js";

const declarations = `extern float size = uniforms.size; extern mat4 view = scene.view; extern vec4 mask();
  extern float PI; extern float ONE = uniforms.ONE; extern float cmLuminance(vec3 color);`;
const run = (source, options = {}) => translate(source, { stage: "fragment", declarations, ...options });

/** What Babylon and the library provide to the cases. */
const surroundings = `const PI = 3.14159f; fn cmLuminance(color: vec3f) -> f32 { return color.g; }
  struct Uniforms { ONE: f32 } var<private> uniforms: Uniforms;
  struct Inputs { position: vec4f } var<private> fragmentInputs: Inputs;`;

/** Keeps the first branch of each #if. */
const firstBranches = (wgsl) => wgsl.replace(/^#el[^]*?^#endif/gm, "").replace(/^#.*/gm, "");

// test/render/authoring.test.ts checks what they compute.
test.each(Object.keys(glslCases))("naga accepts the WGSL of %s", (name) => {
  const { wgsl } = run(caseText(glslCases[name], "result"), { nameGlobal: (name) => `my_${name}_` });
  const check = () => {
    try {
      validate(parseWgsl(surroundings + firstBranches(wgsl)));
    } catch (error) {
      throw new Error(error.formatted, { cause: error });
    }
  };
  expect(check).not.toThrow();
});

test("both languages keep the author's names and lines", () => {
  const source = `varying vec2 vPlace;
// A comment.
float shade(vec3 color, float amount) {
#ifndef FLAT
  amount *= size * vPlace.x;
#endif
  return amount < 0.0 ? 0.0 : dot(view[0].xyz, color);
}`;
  expect(run(source)).toMatchObject({
    glsl: source.replace("// A comment.\n", ""),
    wgsl: `varying vPlace: vec2f;
fn shade(color: vec3f, cm_1: f32) -> f32 {
  var amount = cm_1;
#ifndef FLAT
  amount *= uniforms.size * fragmentInputs.vPlace.x;
#endif
  return select(dot(scene.view[0].xyz, color), 0.0f, (amount < 0.0f));
}`,
  });
});

test("a text can use what another declares", () => {
  const first = run("struct Ray { vec3 way; }; const int count = 2; void aim(out Ray ray) { ray.way = vec3(1); }");
  const { wgsl } = run("void f() { Ray rays[count]; aim(rays[1]); }", { declarations: first.declarations });
  expect(wgsl).toMatch(/array<Ray, 2>[^]*aim\(&cm_1\);\s+rays\[1] = cm_1;/);
});

test.each([
  ["!(defined(A) && B > 1)", "#if !defined(A) || B <= 1"],
  ["(A || defined B) && 2 < C", "#if (defined(A) || defined(B)) && C > 2"],
  ["MINE == 2 && defined(A)", "#if defined(A)"],
  ["MINE == 2 || defined(A)", "float x;"],
])("#if %s is left in a form that Babylon can evaluate", (condition, first) => {
  expect(run(`#define MINE 2\n#if ${condition}\nfloat x;\n#endif`).glsl.split("\n")[0]).toBe(first);
});

describe("a mistake is reported with its line", () => {
  const lineOf = (source) => {
    try {
      run(source);
    } catch (error) {
      return error instanceof GlslError ? `${error.line}: ${error.message}` : error;
    }
    return "accepted";
  };

  test.each([
    ["float y = 1;", "must be float, not int. Write 1.0."],
    ["float y = size * 2;", '"*" does not apply to float and int'],
    ["float y = sizes;", '"sizes" is not declared. Did you mean "size"?'],
    ["float y = max(size, 1);", "there is no max(float, int)"],
    ["float y = 1.0", 'expected ";" after "1.0"'],
    ["flaot y = 1.0;", '"flaot" is not a type'],
    ["vec3 y = vec3(1.0, 2.0);", "has 2 components, and needs 3"],
    ["vec2 y = vec2(1.0, 2.0, 3.0);", "too many arguments"],
    ["vec3 y = mask();", "must be vec3, not vec4"],
    ["float y = mask().xy.z;", 'vec2 has no component "z"'],
    ["vec2 y; y.xx = y;", "no component twice"],
    ["size = 1.0;", "cannot be changed"],
    ["const float y = size;", "must be constant"],
    ["float y, y;", "already declared"],
    ["if (size) return;", "must be bool, not float"],
    ["return 1.0;", "must be void, not float"],
    ["break;", "outside a loop"],
    ["float y[2]; y[2] = 0.0;", "index 2 is outside float[2]"],
    ["float y = size % 2.0;", "Use mod()"],
    ["int y = 1 / 0;", "divides by zero"],
    ["float y = 1.0q;", "not a number"],
    ["float sample2 = 1.0, smooth;", "is a word of GLSL"],
    ["float y[1]; y = true ? y : y;", 'WebGL does not allow "?:" on float[1]'],
    ["f();", "calls itself"],
    ["sampler2D y;", "Declare a texture parameter"],
    ["switch (1) { case 1: case 1: break; }", "already has this case"],
    ["/* open", "never ends"],
    ["#include <other>", "#include is not supported"],
    ["#endif", "has no #if"],
    ["#ifdef A", "lacks its #endif"],
    ["#if A + 1 > 2", "cannot be read"],
  ])("%s", (statement, problem) => {
    for (const end of ["\n", "\r\n", "\r"]) {
      const message = lineOf(["\uFEFF/* Two", "lines. */ void f() {", statement, "}"].join(end));
      expect(message).toMatch(/^3: /);
      expect(message).toContain(problem);
    }
  });

  test.each([
    ["float f() {\n}", /^1: "f" must return float/],
    ["float g();\nvoid f() { g(); }", /^2: "g" is declared, but never defined/],
    ["void f() {}\nvoid f() {}", /^2: f\(\) is already defined on line 1/],
    ["float x = size;", /^1: .*Assign it in a function/],
    ["#define BAD float y = 1;\nvoid f() {\nBAD }", /^3: /],
    ["#ifdef A\n#define N 1\n#endif\nint n = N;", /^4: "N" is declared only inside an #if/],
    ["#ifdef A\nvoid g() {}\n#endif\nvoid f() { g(); }", /^4: "g" is declared only inside an #if/],
    ["#ifdef A\n#define N 1 + 1\n#else\n#define N 1\n#endif\nint n = N * 2;", /^6: .*Give it one constant value/],
    ["#ifdef A\n#define N 1\n#endif\n#if N > 0\n#endif", /^4: .*depends on the material/],
    ["#ifdef A\nconst int n = 1;\n#else\nconst int n = 2;\n#endif\nfloat x[n];", /^6: .*constant whole number/],
    ["float x = 1.0\n#ifdef A\n+ 1.0\n#endif\n;", /^2: .*whole statements/],
    ["void f() {\n#ifdef A\n}\n#endif", /^2: .*must end in the block/],
    ["void f() {\nif (true) {\n}", /^3: the text ends/],
    [`float x = ${"(".repeat(5000)}1.0${")".repeat(5000)};`, /^1: .*nested/],
  ])("case %#", (source, message) => {
    expect(lineOf(source)).toMatch(message);
  });

  test("a text with a word lost, added or changed is translated or refused, and never crashes", () => {
    const texts = Object.values(glslCases).map((one) => caseText(one, "result").split(/\b|(?=[^\w])/));
    const words = texts.flat();
    const edit = fc.property(fc.nat(), fc.nat(), fc.nat(2), fc.nat(), (text, at, lost, added) => {
      const edited = [...texts[text % texts.length]];
      edited.splice(at % edited.length, lost, words[added % words.length]);
      expect(lineOf(edited.join(""))).toMatch(/^accepted$|^\d+: /);
    });
    fc.assert(edit, { numRuns: 1000, seed: 1 });
  });
});
