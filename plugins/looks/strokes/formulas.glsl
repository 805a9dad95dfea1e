#include "../../../src/shading/math.glsl"

// Three numbers from 0 to 1 for a cell. Fractions of products stay exact on every GPU, where sines do not.
vec3 strokesHash(vec3 cell) {
  vec3 seed = fract(cell * vec3(0.1137, 0.1379, 0.0973) + 0.31);
  seed += dot(seed, seed.zxy + 27.19);
  return fract(seed.yzx * (seed + seed.zxy));
}

// Three numbers from -1 to 1, even within each daub. Daubs are the cells of Worley 1996, "A Cellular Texture Basis
// Function", drawn out along a slanting, wavy stroke, and blended where they meet as wet paint is.
vec3 strokesDaub(vec3 place) {
  vec3 at = mat3(0.88, 0.45, 0.15, -0.47, 0.85, 0.24, -0.02, -0.28, 0.96) * place;
  at += 0.1 * sin(2.3 * at.yzx);
  at *= vec3(5.0, 1.0, 4.0);
  // Bristles fray the ends.
  at.y += 0.1 * sin(17.0 * at.x + 2.0 * sin(7.0 * at.x + 5.0 * at.z)) + 0.05 * sin(13.0 * at.z);
  vec4 sum = vec4(0.0);
  for (int index = 0; index < 8; index++) {
    vec3 cell = floor(at) + mod(floor(float(index) / vec3(1.0, 2.0, 4.0)), 2.0);
    vec3 random = 2.0 * strokesHash(cell) - 1.0;
    vec3 offset = cell + 0.3 * random - at;
    sum += vec4(random.yzx, 1.0) * exp2(-30.0 * dot(offset, offset));
  }
  return sum.xyz / max(sum.w, 1e-37);
}

// A halftone screen at 45 degrees, from -1 in the middle of a dot or line to 1 between them.
float strokesDots(vec2 at) {
  return -cos(PI * 1.4142 * at.x) * cos(PI * 1.4142 * at.y);
}

float strokesLines(vec2 at) {
  return 4.0 * abs(fract(0.7071 * (at.x - at.y)) - 0.5) - 1.0;
}
