import { describe, expect, test } from "@jest/globals";
import { parseItems } from "../../scripts/shaders/source.js";
import { toSharedText } from "../../scripts/shaders/translate.js";
import { createChunk } from "../../src/shading/chunk.js";

const header = `
  extern float size = uniforms.size;
  extern mat4 view = scene.view;
  extern vec4 mask();
  struct Ray { vec3 way; float reach; };`;

/** Each case is a GLSL item, then what must be shipped for it in GLSL and in WGSL. */
const close = {
  "locals, parameters and numbers are shortened": [
    "float f(vec3 color, int count) { float half_ = 0.50 * color.r; return half_ + 100.0 + 1.0e-10 + float(count + 10); }",
    "float f(vec3 a,int b){float c=.5*a.r;return c+100.+1.0e-10+float(b+10);}",
    "fn f(a:vec3f,b:i32)->f32{var c:f32=.5f*a.r;return c+100.f+1.0e-10f+f32(b+10);}",
  ],
  "a field or a function may share a local's name": [
    "float f(Ray ray) { float reach = ray.reach; float length = length(ray.way); return reach - -length; }",
    "float f(Ray a){float b=a.reach;float c=length(a.way);return b- -c;}",
    "fn f(a:Ray)->f32{var b:f32=a.reach;var c:f32=length(a.way);return b- -c;}",
  ],
  "short names are swapped without capture, and avoid globals": [
    "float a;\nfloat f(float c, float b) { return a + b / c; }",
    "float a;\nfloat f(float b,float c){return a+c/b;}",
    "var<private>a:f32;\nfn f(b:f32,c:f32)->f32{return a+c/b;}",
  ],
  "uniforms, varyings and externs go through WGSL's structs": [
    "varying vec2 vUv2;\nvec4 f() { return view[0] * size * vUv2.x; }",
    "varying vec2 vUv2;\nvec4 f(){return view[0]*size*vUv2.x;}",
    "varying vUv2:vec2f;\nfn f()->vec4f{return scene.view[0]*uniforms.size*fragmentInputs.vUv2.x;}",
  ],
  "structs and matrices": [
    "struct Frame { mat3 axes; bool isSet; };",
    "struct Frame{mat3 axes;bool isSet;};",
    "struct Frame{axes:mat3x3f,isSet:bool,}",
  ],
  "scalars are widened beside vectors only": [
    "vec3 f(Ray ray) { return clamp(ray.way, 0.0, max(dot(ray.way, ray.way), ray.reach)); }",
    "vec3 f(Ray a){return clamp(a.way,0.,max(dot(a.way,a.way),a.reach));}",
    "fn f(a:Ray)->vec3f{return clamp(a.way,vec3f(0.f),vec3f(max(dot(a.way,a.way),a.reach)));}",
  ],
  "mod rounds down, unlike WGSL's %": [
    "float f(float x) { return 2.0 * mod(x - 1.0, size) + atan(x, dFdx(x)) + atan(x); }",
    "float f(float a){return 2.*mod(a-1.,size)+atan(a,dFdx(a))+atan(a);}",
    "fn f(a:f32)->f32{return 2.f*((a-1.f)-floor((a-1.f)/(uniforms.size))*(uniforms.size))+atan2(a,dpdx(a))+atan(a);}",
  ],
  "a condition selects": [
    "float f(float x) { return x < 0.0 ? 1.0 : x; }",
    "float f(float a){return a<0.?1.:a;}",
    "fn f(a:f32)->f32{return select(a,1.f,a<0.f);}",
  ],
  "a parameter that is written to is copied": [
    "vec2 f(vec2 at, float by) { at.x += by; return at; }",
    "vec2 f(vec2 a_,float b){vec2 a=a_;a.x+=b;return a;}",
    "fn f(a_:vec2f,b:f32)->vec2f{var a:vec2f=a_;a.x+=b;return a;}",
  ],
  "control flow and preprocessor lines keep their places": [
    `void f() { float sum;
     #if COUNT > 1.0
       for (int index = 0; index < 2; index++) { sum += 1.0; }
     #endif
       if (sum > 1.0) { discard; } else if (sum > 0.0) { return; } else { mask(); } }`,
    "void f(){float a;\n#if COUNT > 1.0\nfor(int b=0;b<2;b++){a+=1.;}\n#endif\n" +
      "if(a>1.){discard;}else if(a>0.){return;}else{mask();}}",
    "fn f(){var a:f32;\n#if COUNT > 1.0\nfor(var b:i32=0;b<2;b++){a+=1.f;}\n#endif\n" +
      "if(a>1.f){discard;}else if(a>0.f){return;}else{mask();}}",
  ],
};

/** Items whose close spelling would be wrong or invalid, with what naga's translation must contain instead. */
const distant = {
  "a call in a branch runs only when chosen": [
    "float f(bool is) { return is ? mask().x : 0.0; }",
    /if.*mask\(\).*else/,
  ],
  "vectors are compared as a whole": ["vec2 f(vec2 p, vec2 q) { return p == q ? p : -q; }", /all\(/],
  "&& binds before ||": ["bool f(bool p, bool q) { return p || q && p; }", /\|\|\(\w+&&\w+\)/],
  "several components are assigned singly": ["void f() { vec3 p; p.xy = vec2(size); }", /uniforms\.size.*\.x=.*\.y=/],
  "a diagonal matrix": ["mat2 f() { return mat2(2.0); }", /2f,0f.*0f,2f/],
  "an output parameter": [
    "void f(out float x) {\n#ifdef X\nx = 1.0;\n#endif\n}",
    /ptr<function,f32>.*\n#ifdef X\n.*\n#endif/,
  ],
  "a field that naga renames": ["struct S { float uv2; };\nfloat f(S s) { return s.uv2; }", /uv2_:f32[^]*\.uv2_/],
};

const others = {
  hiding: "float f() { float outer = size; float size = 2.0; return outer * size; }\nfloat g() { return size; }",
  overloaded: "float f(float x) { return x; }\nfloat f(vec2 x) { return x.y; }",
  neighbours: "mat2 f() { return mat2(2.0); }\nfloat g(float x) { return f()[0].x * x; }",
  mistake: "float f() { return missing; }",
};

const build = (source) => createChunk([], toSharedText(parseItems(source), parseItems(header), "fragment"));

describe("WGSL that follows the GLSL", () => {
  test.each(Object.entries(close))("%s", (_, [source, glsl, wgsl]) => {
    expect(build(source)).toMatchObject({ glsl, wgsl });
  });
});

describe("WGSL from naga", () => {
  test.each(Object.entries(distant))("%s", (_, [source, pattern]) => {
    expect(build(source).wgsl).toMatch(pattern);
  });

  test("replaces only the function that needs it", () => {
    const { glsl, wgsl } = build(others.neighbours);
    expect(glsl).toBe("mat2 f(){return mat2(2.);}\nfloat g(float a){return f()[0].x*a;}");
    expect(wgsl).toContain("\nfn g(a:f32)->f32{return f()[0].x*a;}");
  });
});

test("a local that hides a global stays apart from it", () => {
  const { glsl, wgsl } = build(others.hiding);
  expect(glsl).toBe("float f(){float a=size;float size=2.;return a*size;}\nfloat g(){return size;}");
  // The uniform is read once in each function.
  expect(wgsl.split("\n").map((code) => code.match(/uniforms\.size\b/g).length)).toEqual([1, 1]);
  expect(wgsl).toMatch(/var (\w+):f32=2f;.*=\1;/);
});

test("an overloaded function is refused", () => {
  expect(() => build(others.overloaded)).toThrow(/"f" is overloaded/);
});

test("a mistake is reported under the author's names", () => {
  expect(() => build(others.mistake)).toThrow(/Unknown variable.*missing/);
});
