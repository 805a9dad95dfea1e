// Iris space has its origin in the middle of the pupil, and the edge of the iris at distance 1.
#include "../../src/shading/math.glsl"

// Takes a direction along the surface to iris space, from screen derivatives alone (Schüler 2013, "Followup: Normal
// Mapping Without Precomputed Tangents"). The scale is divided out, so a unit vector stays about a unit long.
mat3 eyeFrame(vec3 normal, vec3 positionDx, vec3 positionDy, vec2 irisDx, vec2 irisDy) {
  vec3 a = cross(positionDy, normal);
  vec3 b = cross(normal, positionDx);
  // Close up the derivatives are tiny, and their products would underflow.
  float size = max(length(a) + length(b), 1e-30);
  a /= size;
  b /= size;
  vec3 x = a * irisDx.x + b * irisDy.x;
  vec3 y = a * irisDx.y + b * irisDy.y;
  float scale = sign(dot(positionDx, a)) * inversesqrt(max(0.5 * (dot(x, x) + dot(y, y)), 1e-30));
  return transpose(mat3(x * scale, y * scale, normal));
}

// Where a ray that enters the cornea at `at` meets the iris (Jimenez et al. 2012, "Separable Subsurface Scattering and
// Photorealistic Eyes Rendering"). Snell's law divides the sideways part of the ray by the index. The cornea is a
// paraboloid, so the offset falls to zero at the edge and the white of the eye stays in place.
vec2 eyeRefract(vec2 at, vec2 toEye, float depth, float index) {
  vec2 sideways = -toEye / index;
  // The floor holds the ray to 60 degrees, beyond which an index near 1 would fold the iris over.
  float down = sqrt(max(1.0 - dot(sideways, sideways), 0.25));
  return at + sideways * (depth * max(1.0 - dot(at, at), 0.0) / down);
}

// Where to read an iris whose pupil is painted with radius `painted` so that it shows with radius `shown`.
vec2 eyeDilate(vec2 at, float painted, float shown) {
  float radius = max(length(at), 1e-6);
  float source = painted * min(radius / shown, 1.0) + (1.0 - painted) * clamp((radius - shown) / (1.0 - shown), 0.0, 1.0);
  return at * (source / min(radius, 1.0));
}
