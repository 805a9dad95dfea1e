// Lengths are millimetres, and triples are red, green and blue.
#include "../../src/shading/math.glsl"

// Skin's diffusion profile is six Gaussians (d'Eon and Luebke 2007, GPU Gems 3, chapter 14). These are the variances of
// the three narrow and the three wide ones, and skinWeigh sums a value of each by the profile's weights.
const vec3 skinNarrow = vec3(0.0064, 0.0484, 0.187);
const vec3 skinWide = vec3(0.567, 1.99, 7.41);

vec3 skinWeigh(vec3 narrow, vec3 wide) {
  return mat3(0.233, 0.455, 0.649, 0.1, 0.336, 0.344, 0.118, 0.198, 0.0) * narrow +
    mat3(0.113, 0.007, 0.007, 0.358, 0.004, 0.0, 0.078, 0.0, 0.0) * wide;
}

// Where diffusionTable.ts keeps an N.L. The columns crowd round the terminator, the closer the flatter the surface.
vec2 skinDiffusionPlace(float facing, float curvature) {
  return vec2(0.5 + 0.5 * facing * (1.0 + curvature) / (abs(facing) + curvature), sqrt(curvature));
}

// How much of ambient light's gradient scattering evens out: half the profile's mean square radius times the square of
// the curvature. The 1.9 fits the integral over a sphere of 2 mm.
vec3 skinEvening(float curvature) {
  vec3 spread = vec3(1.383, 0.0682, 0.0248) * (curvature * curvature);
  return spread / (1.0 + 1.9 * spread);
}

// The profile integrated over the far face of a slab (after Jimenez et al. 2010, "Real-Time Realistic Skin Translucency").
vec3 skinTransmittance(float thickness) {
  float exponent = -0.5 * thickness * thickness;
  return skinWeigh(exp(exponent / skinNarrow), exp(exponent / skinWide));
}

// The normal distribution less a half, within 0.0002 (Page 1977). The clamp keeps exp finite.
vec3 skinOddNormal(vec3 deviations) {
  vec3 z = clamp(deviations, vec3(-5.0), vec3(5.0));
  return 1.0 / (1.0 + exp(-z * (1.5976 + 0.070566 * z * z))) - 0.5;
}

// The light less a half, x into the lit side of an edge that has a variance of its own.
vec3 skinBlurredEdge(float x, float variance) {
  return skinWeigh(skinOddNormal(x * inversesqrt(skinNarrow + variance)), skinOddNormal(x * inversesqrt(skinWide + variance)));
}

// Takes a filtered shadow for a place across the penumbra, where a sharper edge lies under the profile's blur (Penner
// and Borshukov 2011). 0 and 1 stay. The edge's deviation is a quarter of the width at a sharpness of a half, and
// grows without bound toward 0, where the result is the shadow itself.
vec3 skinShadowEdge(float shadow, float width, float sharpness) {
  float deviation = 0.25 * width * (1.0 - sharpness) / max(sharpness, 0.02);
  float variance = deviation * deviation;
  return 0.5 + 0.5 * skinBlurredEdge((shadow - 0.5) * width, variance) / skinBlurredEdge(0.5 * width, variance);
}

// 1 for the hues of skin. Melanin and blood both absorb more green than red, and no less blue than green, so the
// ratios hold from pale to dark. The bounds leave room for lips.
float skinHueMatch(vec3 albedo) {
  vec2 ratios = albedo.gb / max(albedo.rg, vec2(1e-4));
  vec2 inside = smoothstep(vec2(0.1, 0.2), vec2(0.2, 0.35), ratios) - smoothstep(vec2(0.78, 1.1), vec2(0.92, 1.4), ratios);
  return inside.x * inside.y;
}

// One round pit in each unit cell, which a surface cuts at random sizes. Gives the gradient of its depth, and the depth.
// The hash is Hoskins's "Hash without Sine", and a radius of 0.4 about a centre within 0.1 of the middle fits the cell.
vec4 skinPit(vec3 place) {
  vec3 hash = fract(floor(place) * vec3(0.1031, 0.103, 0.0973));
  hash += dot(hash, hash.yxz + 33.33);
  vec3 offset = (fract(place) - 0.4 - 0.2 * fract((hash.xxy + hash.yxx) * hash.zyx)) / 0.4;
  float inside = max(1.0 - dot(offset, offset), 0.0);
  return vec4(-inside * offset, inside * inside);
}
