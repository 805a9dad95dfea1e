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

// 1 under the upper lid, which arches over the top of the iris, and in the corners, two iris radii to each side.
float eyeUnderLids(vec2 place, vec2 up) {
  float height = dot(place, up);
  float aside = abs(place.x * up.y - place.y * up.x);
  return max(smoothstep(-0.1, 0.9, height + 0.2 * aside * aside), smoothstep(1.1, 2.3, aside));
}

// A GGX lobe (Walter et al. 2007) at the reflectance of tears, 2.1% for an index of 1.34. So narrow a lobe is not masked.
float eyeWetLobe(vec3 normal, vec3 toLight, vec3 toEye, float slope) {
  float NoH = max(dot(normal, cmNormalize(toLight + toEye)), 0.0);
  float spread = NoH * NoH * (slope * slope - 1.0) + 1.0;
  return 0.021 * slope * slope / (4.0 * PI * spread * spread) * clamp(8.0 * dot(normal, toLight), 0.0, 1.0);
}
