// Small functions that many formulas share.
#include "../babylon/shaderText/externs.glsl"

// Luminance of linear Rec. 709 primaries.
float cmLuminance(vec3 color) {
  return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

float cmMax(vec3 color) {
  return max(color.r, max(color.g, color.b));
}

// Gives zero, not NaN, for a zero vector.
vec3 cmNormalize(vec3 direction) {
  return direction * inversesqrt(max(dot(direction, direction), 1e-30));
}

// A straight ramp from 0 to 1 across x = 0. The floor on the width keeps 0 / 0 out of a perfectly hard edge.
float cmRamp(float x, float width) {
  return clamp(x / max(width, 1e-5) + 0.5, 0.0, 1.0);
}

// The same edge as a smooth step.
float cmEdge(float x, float width) {
  float t = cmRamp(x, width);
  return t * t * (3.0 - 2.0 * t);
}
