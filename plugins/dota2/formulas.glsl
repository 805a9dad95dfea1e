// The hero shader of Dota 2, as ValveResourceFormat reconstructs it. Half-Lambert, the warped diffuse term and the
// upward rim come from Mitchell, Francke and Eng 2007, "Illustrative Rendering in Team Fortress 2".
#include "../../src/shading/math.glsl"

// Valve's stock Fresnel warp, measured at N.V = 0, 1/16 ... 1: rim, colour warp and specular. Each value is weighted
// by a tent around its position, which interpolates without a sampler or an indexed array.
vec3 dota2StockFresnel(float NoV) {
  vec4 x = vec4(16.0 * NoV) - vec4(0.0, 1.0, 2.0, 3.0);
  vec4 a = max(1.0 - abs(x), 0.0);
  vec4 b = max(1.0 - abs(x - 4.0), 0.0);
  vec4 c = max(1.0 - abs(x - 8.0), 0.0);
  vec4 d = max(1.0 - abs(x - 12.0), 0.0);
  float rim = dot(a, vec4(139.0, 222.0, 218.0, 148.0)) + dot(b, vec4(75.0, 25.0, 4.0, 2.0));
  float warp = dot(a, vec4(207.0, 195.0, 175.0, 155.0)) + dot(b, vec4(135.0, 118.0, 100.0, 82.0));
  warp += dot(c, vec4(67.0, 55.0, 39.0, 29.0)) + dot(d, vec4(15.0, 7.0, 4.0, 1.0));
  float specular = dot(a, vec4(255.0, 239.0, 218.0, 194.0)) + dot(b, vec4(169.0, 143.0, 114.0, 89.0));
  specular += dot(c, vec4(69.0, 53.0, 40.0, 31.0)) + dot(d, vec4(24.0, 19.0, 17.0, 14.0)) + 12.0 * max(x.x - 15.0, 0.0);
  return vec3(rim, warp, specular) / 255.0;
}

// Unlike Half-Life's, it is not squared.
float dota2HalfLambert(float NoL) {
  return clamp(0.5 * NoL + 0.5, 0.0, 1.0);
}

// Unnormalised (Phong 1975, "Illumination for Computer Generated Pictures"). The floor keeps pow away from 0 to the
// power 0.
float dota2Phong(float NoL, float alignment, float exponent) {
  return max(NoL, 0.0) * pow(clamp(alignment, 0.001, 1.0), exponent);
}

// The v of the row that a mask picks, counted from the image's top, which lies at v = `top`.
float dota2Row(float mask, float top) {
  return abs(top - mask);
}
