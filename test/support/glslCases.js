// GLSL as users write it. `body` returns a vec3, whose value by the rules of GLSL ES 3.00 is `gives`.
// `ONE` is 1.0 from a uniform, so that no compiler can work a case out beforehand.

/** @type {Record<string, { top?: string, body: string, gives: number[] }>} */
export const glslCases = {
  "constants and macros": {
    top: `#ifndef TAU
      #define TAU (2.0 * PI)
      #endif
      #define COUNT 3
      #define SQUARE(x) ((x) * (x))
      #define TWICE(f, x) \\
        f(f(x))
      #define NEGATIVE -1.0
      const int SIZE = COUNT * 2 - 1;
      const vec3 UP = normalize(vec3(0, 2, 0)), DOWN = -UP;
      #if COUNT > 2 && !defined(TAU)
      this is never read
      #elif defined(TAU)
      const float HALF = mod(2.5, 1.0);
      #endif`,
    body: "return vec3(TAU / PI + HALF, TWICE(SQUARE, ONE + 1.0) -NEGATIVE, float(SIZE) + DOWN.y);",
    gives: [2.5, 17, 4],
  },
  "branches on the material's defines": {
    top: `#ifdef NO_SUCH_DEFINE
      const float level = 1.0;
      float pick() { return 10.0; }
      #else
      const float level = 2.0;
      float pick() { return 20.0; }
      #endif`,
    body: `#if !(defined(NO_SUCH_DEFINE) || !defined(CM_ACTIVE))
      float x = 3.0;
      #else
      float x = 4.0;
      #endif
      return vec3(level, pick(), x);`,
    gives: [2, 20, 3],
  },
  "macros that depend on the material": {
    top: `#ifdef CM_ACTIVE
      #define STEPS 4
      #define TINT vec2(0.5, -1.0)
      #define IS_FINE
      #else
      #define STEPS 2
      #define TINT vec2(0)
      #define IS_COARSE
      #endif`,
    body: `float x = 0.0; for (int i = 0; i < STEPS; i++) x += ONE;
      #if defined(IS_FINE) && !defined(IS_COARSE)
      x *= 2.0;
      #endif
      return vec3(x, TINT);`,
    gives: [8, 0.5, -1],
  },
  "several declarations on a line": {
    top: "float p; float q; vec2 r = vec2(1.0), s[2];",
    body: "p = ONE; q = 2.; s[1].y = 3.; float a = p, b, c = a + q; b = c; /* a; */ return vec3(b, r.x, s[1].y); // b;",
    gives: [3, 1, 3],
  },
  arrays: {
    top: `const float weights[] = float[](1.0, 2.0, 4.0);
      float total(float values[3]) { float sum = 0.0; for (int i = 0; i < values.length(); ++i) sum += values[i]; return sum; }
      vec2[2] pair() { return vec2[2](vec2(1, 2), vec2(3, 4)); }`,
    body: `float[3] copy = weights; int i = int(ONE); copy[i++] *= 5.0;
      return vec3(total(copy), weights[i] + pair()[i - 1].y, float(copy == weights) + 2.0 * float(copy != weights));`,
    gives: [15, 8, 2],
  },
  structs: {
    top: `struct Ray { vec3 from, way; float type[2]; };
      struct Hit { Ray ray; bool self; } last;`,
    body: `struct Local { int n; }; Local local = Local(7);
      Ray ray = Ray(vec3(ONE), vec3(0, 1, 0), float[2](5.0, 6.0)); last = Hit(ray, true); last.ray.way.xz = vec2(8, 9);
      Ray chosen = last.ray;
      return vec3(chosen.way.z, chosen.type[1] + float(local.n), float(ray == last.ray) + 2.0 * float(ray == ray));`,
    gives: [9, 13, 2],
  },
  loops: {
    body: `int n = 0; while (n < 5) n++;
      float a = 0.0; do { a += ONE; if (a < 3.0) continue; a += 10.0; } while (a < 2.5);
      int sum = 0; for (int i = 0, j = 10; i < j; i++, j -= 2) { if (i == 1) continue; sum += j; }
      for (;;) if (++n > 7) break;
      while (n-- > 6) ;
      return vec3(n, a, sum);`,
    gives: [5, 13, 20],
  },
  "switch with fall-through": {
    top: `float route(int key) { float x = 0.0; const int two = 2;
        switch (key) { case 0: case -1: x += 1.0; case two: x += 10.0; break; default: x += 100.0; case 3: { return x + 0.5; } }
        return x; }`,
    body: "int k = int(ONE); switch (k) { case 5: k = 0; } return vec3(route(-k), route(2 * k), route(9 * k));",
    gives: [11, 10, 100.5],
  },
  "if without braces": {
    top: "float grade(float x) { if (x < 1.0) return 1.0; else if (x++ < 2.0) return x; else return 3.0; }",
    body: "float y = 0.0; if (ONE > 0.0) if (ONE > 2.0) y = 1.0; else y = 2.0; return vec3(y, grade(1.5 * ONE), grade(5.0));",
    gives: [2, 2.5, 3],
  },
  "out and inout": {
    top: `void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
      bool split(in float x, out vec2 parts) { x *= 2.0; parts.x = x; parts.y = -x; return x > 0.0; }
      void relay(out vec2 parts) { split(4.0, parts.yx); }`,
    body: `vec3 v = vec3(ONE, 2, 3); swap(v.x, v[2]); vec4 w = vec4(0);
      if (split(ONE, w.zx) && !split(-3.0, w.yw)) v.y = w.z + w.w; relay(w.xy); return v + vec3(0, 0, w.y);`,
    gives: [3, 8, 9],
  },
  swizzles: {
    body: "vec4 v = vec4(1, 2, 3, 4) * ONE; v.xy = v.yx; v.bg *= 2.0; v.zyx.xy += vec2(1, 2); v.q++; return v.stp + v.w;",
    gives: [7, 9, 12],
  },
  "operands run in order, and only when chosen": {
    top: "float calls; float count(float x) { calls = calls * 10.0 + x; return x; }",
    body: `calls = 0.0; float a = count(1.0) + (ONE > 0.0 ? count(2.0) : count(3.0)) + mod(count(4.0), 3.0);
      int i = 0; bool b = ONE < 0.0 && i++ > 0 || ONE > 0.0 || ++i > 0; ONE > 0.0 ? count(5.0) : count(6.0);
      float c, d; c = d = (a += 1.0, a * 2.0); return vec3(calls, c + d, float(b) + float(i));`,
    gives: [1245, 20, 1],
  },
  "comparisons of vectors": {
    body: `vec3 v = vec3(1, 2, 3) * ONE; bvec3 low = lessThan(v, vec3(2.5));
      float flags = float(v == vec3(1, 2, 3)) + 2.0 * float(v != vec3(1, 2, 0)) + 4.0 * float(any(not(low)) ^^ all(low));
      return mix(vec3(flags), v, not(low)) + vec3(equal(ivec3(v), ivec3(0, 2, 0))) + vec3(v.x < v.y, v.y > v.z, false);`,
    gives: [8, 8, 3],
  },
  "integers and bits": {
    body: `highp int n = int(7.9 * ONE); highp uint h = uint(n) * 0x9E3779B9u; h ^= h >> 16; h <<= 1;
      highp uvec2 u = (uvec2(n, 12) & 6u | 1u) << 1; highp int low = 1 << 31; highp uint all = uint(-1);
      return vec3(h & 255u, n / 2 + n % 4 + (~n & 010) + (-n >> 1), u.x + u.y + uint(low < 0) + (-all) + (all >> 30u));`,
    // 7 × 0x9E3779B9 wraps to 0x5384540F.
    gives: [((0x0f ^ 0x84) << 1) & 255, 10, 29],
  },
  "bit casts and packing": {
    body: `float whole; float part = modf(-2.25 * ONE, whole);
      return vec3(uintBitsToFloat(floatBitsToUint(ONE) + 0x800000u), unpackHalf2x16(packHalf2x16(vec2(ONE, 0.5))).y,
        whole + 4.0 * part + float(isnan(ONE) || isinf(ONE)));`,
    gives: [2, 0.5, -3],
  },
  "matrix arithmetic": {
    body: `mat2 m = mat2(1, 2, 3, 4) * ONE; mat2 n = -(m + 1.0) / 2.0; n *= mat2(2.0); n[1].x = 0.0; n -= m;
      vec2 v = vec2(1, 10); v *= m; mat2x3 wide = outerProduct(vec3(1, 2, 3), v);
      return vec3((n * vec2(1)).y, wide[1].z + matrixCompMult(m, m)[1][1], determinant(transpose(wide) * mat2x3(m)));`,
    // The last is singular, as an outer product has rank one.
    gives: [-14, 145, 0],
  },
  "matrix constructors": {
    body: `mat4 big = mat4(mat2(vec3(1, 2, 3) * ONE, 4)); mat3 small = ONE > 0.0 ? mat3(big) : mat3(0);
      return small * vec3(1) + vec4(mat2(big)).w + float(small == mat3(1, 2, 0, 3, 4, 0, 0, 0, 1)) + big[3].w;`,
    gives: [10, 12, 7],
  },
  inverses: {
    top: "const mat2 back = inverse(mat2(0, 1, -1, 0)), turned = back * 1.0;",
    body: `mat4 m = mat4(2, 1, 0, 1, 0, 3, 1, 2, 1, 0, 4, 3, 5, 6, 7, 1) * ONE; vec4 v = vec4(1, 2, 3, 4);
      return (inverse(m) * (m * v)).wzy + inverse(mat3(m)) * (mat3(m) * v.xyz) + vec3(turned * inverse(mat2(m)) * mat2(m) * v.xy, 0);`,
    gives: [7, 4, 5],
  },
  "built-in functions": {
    body: `vec2 v = vec2(-1.5, 0.25) * ONE;
      return vec3(mod(v, 2.0).x + clamp(v, 0.0, 1.0).y + step(0.0, v).y + float(max(ivec2(v), 3).x),
        smoothstep(1.0, 0.0, v).y + atan(ONE, 0.0) / PI + inversesqrt(4.0 * ONE),
        dot(v.x, 2.0) + normalize(v.x) + reflect(v.y, 1.0) + roundEven(2.5 * ONE) + 10.0 / mod(7.0, 5.0 * ONE));`,
    gives: [4.75, 1.84375, 2.75],
  },
  "derivatives and the pixel's place": {
    body: "return vec3(4.0 / dFdy(2.0 * gl_FragCoord.y) * sign(dFdy(gl_FragCoord.y)), dFdx(gl_FragCoord.x), fract(gl_FragCoord.x));",
    gives: [2, 1, 0.5],
  },
  "overloads and prototypes": {
    top: `float twice(float); float twice2(float x) { return 7.0; }
      vec2 twice(vec2 v) { return vec2(twice(v.x), twice(v.y)); }
      float twice(float x) { return 2.0 * x; }
      float twice(int n) { return float(n) + 0.5; }`,
    body: "return vec3(twice(vec2(ONE, 2)), twice(3) + twice2(0.0));",
    gives: [2, 4, 10.5],
  },
  "names that WGSL or Babylon has": {
    top: `float saturate(float x) { return min(x, 9.0); } float cmLuminance(float x) { return x; }
      const float Epsilon = 2.0; float light(float target) { return target; } float _, _x, _x_;`,
    body: `float let = ONE, let_ = 2.0, fn = 3.0, select = 4.0, uniforms = 5.0, f32 = 6.0, NORMAL = 7.0, varyingPart = 8.0;
      float floor = 1.0, cm_1 = 2.0, uniformity; uniformity = 3.0; _ = 1.0; _x = 2.0; _x_ = 3.0;
      { float fn = fn + 1.0; let += fn; }
      return vec3(let + let_ + fn + (ONE > 0.0 ? select : f32) + uniforms, NORMAL + varyingPart + mod(ONE + 4.0, 3.0) + floor + cm_1,
        saturate(20.0) + Epsilon + light(uniformity) + cmLuminance(1.0) + cmLuminance(vec3(1)) + _ + _x * _x_);`,
    gives: [19, 20, 23],
  },
};

/** A case as a function called `name`, after what it needs. */
export const caseText = ({ top = "", body }, name) => `${top}\nvec3 ${name}() {\n${body}\n}\n`;
