import { describe, expect, test } from "@jest/globals";
import { choice, color, DefinePlugin, flag, float, texture } from "../../plugins/authoring/index.js";
import { OnCharacterMaterialErrorObservable, ToonPlugin } from "../../plugins/index.js";
import { CharacterMaterialError } from "../../src/errors.js";
import { nullScene } from "../support/nullScene.js";

const snow = {
  name: "SnowPlugin",
  prefix: "snow",
  parameters: { coverage: float(0.3, [0, 1]), sparkles: flag(false), mask: texture() },
  fragment: "void snow_surface() { cmSurface.albedo = mix(cmSurface.albedo, vec3(1.0), snowCoverage); }",
};
const define = (changes = {}) => DefinePlugin({ ...snow, ...changes });
const snowOn = (material) => material.pluginManager.getPlugin("SnowPlugin");

describe("the class", () => {
  test("validates, clones and removes like the built-in ones", () => {
    const { material } = nullScene();
    const SnowPlugin = define();
    expect(() => new SnowPlugin(material, { coverage: 2 })).toThrow(
      /^SnowPlugin: coverage must be a number from 0 to 1/,
    );
    const plugin = new SnowPlugin(material, { coverage: 0.5 });
    expect([SnowPlugin.name, plugin.getClassName(), plugin.sparkles]).toEqual(["SnowPlugin", "SnowPlugin", false]);
    material.environmentBRDFTexture = null;
    expect(snowOn(material.clone("copy"))).toMatchObject({ constructor: SnowPlugin, coverage: 0.5 });
    plugin.dispose();
    expect(snowOn(material)).toBeNull();
  });

  test("another text gives other defines, since Babylon caches shaders by them", () => {
    const definesOf = (changes) => {
      const { material, defines } = nullScene();
      new (define(changes))(material);
      return String(defines());
    };
    expect(definesOf()).toBe(definesOf());
    expect(definesOf({ fragment: "void snow_finish() {}" })).not.toBe(definesOf());
    expect(definesOf({ parameters: { coverage: color(1) } })).not.toBe(definesOf());
  });

  test("a clone keeps its original's class after the name is defined again", () => {
    const { material } = nullScene();
    const First = define();
    new First(material, { coverage: 0.5 });
    define({ parameters: {}, fragment: "void snow_finish() {}" });
    material.environmentBRDFTexture = null;
    expect(snowOn(material.clone("copy"))).toMatchObject({ constructor: First, coverage: 0.5 });
  });

  test("a lighting model has no rival", () => {
    const { material } = nullScene();
    new (define({ isLightingModel: true, fragment: "void snow_compose() {}" }))(material);
    expect(() => new ToonPlugin(material)).toThrow(/already has the lighting model SnowPlugin/);
  });

  test.each([
    [{}, false, true],
    [{ vertex: "out float v; void snow_deform() { v = cmVertex.position.x; }" }, false, true],
    [{ vertex: "void snow_displace() { cmVertex.worldPosition.xz *= 2.0; }" }, true, true],
    [{ fragment: "void snow_surface() { if (snowMask().r < 0.5) discard; }" }, true, false],
    [
      { fragment: "void fade(inout float x) { x *= 0.5; } void snow_surface() { fade(cmSurface.alpha); }" },
      true,
      false,
    ],
  ])("outlines run it only if it changes the shape or the alpha (%#)", (changes, shapesSurface, keepsAlpha) => {
    expect(define(changes).definition).toMatchObject({ shapesSurface, keepsAlpha });
  });

  test("a mesh without the plugin's attribute is reported", () => {
    const { material, defines } = nullScene();
    const messages = [];
    const observer = OnCharacterMaterialErrorObservable.add(({ message }) => messages.push(message));
    new (define({ vertex: "in float depth; void snow_deform() { cmVertex.position.y += depth; }" }))(material);
    defines();
    observer.remove();
    expect(messages).toEqual([expect.stringMatching(/^SnowPlugin: mesh "ball" lacks the attribute "depth"/)]);
  });
});

describe("a refused definition", () => {
  test("may not take the prefix of a built-in feature", () => {
    expect(() => define({ prefix: "toon", fragment: "void toon_surface() {}" })).toThrow(
      'ToonPlugin has the prefix "toon"',
    );
  });

  test("names the stage and the line, quotes it, and leaves the earlier class in place", () => {
    const { material } = nullScene();
    const SnowPlugin = define();
    const fragment = "// Snow.\r\n  void snow_surfce() {\r\n}";
    expect(() => define({ fragment })).toThrow(
      new CharacterMaterialError(
        "SnowPlugin",
        'fragment line 2: "snow_surfce" is not a hook, and nothing calls it. Did you mean "snow_surface"?\n    void snow_surfce() {',
      ),
    );
    new SnowPlugin(material);
    material.environmentBRDFTexture = null;
    expect(snowOn(material.clone("copy"))).toBeInstanceOf(SnowPlugin);
  });

  test.each([
    ["void snwo_surface() {}", 'Did you mean "snow_surface"'],
    ["void snowSurface() {}", 'Did you mean "snow_surface"'],
    ["void rain_surface() {}", "The fragment stage has snow_uv, snow_surface"],
    ["void main() {}", '"main" is not a hook'],
    ["void snow_deform() {}", "is a hook of the vertex stage"],
    ["vec3 snow_surface() { return vec3(1); }", "write it as void snow_surface()"],
    ["#ifdef SNOW_SPARKLE\n#endif", 'Did you mean "SNOW_SPARKLES"'],
    ["float f() { return coverage; }", 'Did you mean "snowCoverage"'],
    ["bool f() { return snowSparkles; }", "Test a flag with #ifdef SNOW_SPARKLES"],
    ["vec3 f() { return cmVertex.position; }", "It belongs to the vertex stage"],
    ["vec3 f() { return cmSurface.albdo; }", 'Did you mean "albedo"'],
    ["vec4 f() { return texelFetch(snowMask, ivec2(0), 0); }", "texelFetch is not supported"],
    ["void f() { snowCoverage = 1.0; }", "cannot be changed"],
    ["float f() { return cmRoughness; }", 'Add "roughness" to inputs'],
    ["vec2 f() { return cmShadowShift; }", "is not declared"],
    ["uniform float time;", "remove this uniform"],
    ["float snowCoverage;", 'already declared by the parameter "coverage"'],
    ["varying vec2 vUV;", "is not in the vertex text"],
    ["out vec4 result;", 'cannot declare "out"'],
  ])("%s", (code, problem) => {
    const attempt = () => define({ fragment: `void snow_finish() {}\n${code}` });
    expect(attempt).toThrow(/^SnowPlugin: fragment line 2: /);
    expect(attempt).toThrow(problem);
  });

  test.each([
    [{ name: "ToonPlugin" }, "has that name"],
    [{ name: "my snow" }, "DefinePlugin: name must be a class name"],
    [{ prefix: "Snow" }, "prefix must be letters and digits"],
    [{ prefix: "view", parameters: { projection: float(0, [0, 1]) } }, "Choose another prefix"],
    [{ fragmnet: "" }, 'Did you mean "fragment"'],
    [{ fragment: undefined }, "needs GLSL text"],
    [{ fragment: "float f() { return 1.0; }" }, "defines no hook"],
    [{ fragment: "#ifdef SNOW_SPARKLES\nvoid snow_finish() {}\n#endif" }, "Put the #if inside it"],
    [{ vertex: "void snow_deform() { discard; }" }, "vertex line 1: discard works only in the fragment stage"],
    [{ vertex: "in vec2 uv; void snow_deform() {}" }, "Read cmVertex"],
    [{ vertex: "out vec2 v; void snow_deform() {}", fragment: "in vec3 v;" }, "is vec2 in the vertex text"],
    [{ inputs: ["metallic"] }, 'inputs must be a list of some of "roughness"'],
    [{ isLightingModel: true }, "needs the hook snow_compose"],
    [{ parameters: { coverage: 0.3 } }, "must come from float()"],
    [{ parameters: { coverage: float(2, [0, 1]) } }, "must start as a number from 0 to 1, not 2"],
    [{ parameters: { coverage: float(0.3) } }, "needs a range"],
    [{ parameters: { sky: texture({ shape: "cube" }) } }, "a lookup that suits its shape"],
    [{ parameters: { material: flag(true) } }, "Rename it"],
    [{ parameters: { kind: choice("wet snow") } }, "Use only letters and digits"],
    [{ parameters: { mask: texture(), maskUv: color(1) } }, '"mask" and "maskUv" both need the name snowMaskUv'],
  ])("%#: %j", (changes, problem) => {
    expect(() => define(changes)).toThrow(CharacterMaterialError);
    expect(() => define(changes)).toThrow(problem);
  });

  test("no member of a plugin can be taken for a parameter", () => {
    const plugin = new (define({ parameters: {}, fragment: "void snow_finish() {}" }))(nullScene().material);
    for (const key of Object.keys(plugin))
      expect(() => define({ parameters: { [key]: flag(true) } })).toThrow(`"${key}"`);
  });
});
