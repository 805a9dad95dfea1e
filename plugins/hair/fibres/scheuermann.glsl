// Scheuermann 2004, "Practical Real-Time Hair Rendering and Shading".
#include "./fibre.glsl"

// Two highlights at once, each from 0 to 1, around the strand tipped toward the normal by its `shift`. A positive
// shift moves a highlight toward the tip. The normal must be perpendicular to the strand.
vec2 hairScheuermannHighlights(vec3 strand, vec3 normal, vec3 halfway, vec2 shift, vec2 exponent) {
  vec2 ToH = (dot(strand, halfway) + shift * dot(normal, halfway)) * inversesqrt(1.0 + shift * shift);
  return smoothstep(vec2(-1.0), vec2(0.0), ToH) * pow(max(1.0 - ToH * ToH, vec2(1e-6)), 0.5 * exponent);
}

// Lambert's cosine, wrapped past the terminator since light scatters on through hair.
float hairWrappedDiffuse(float NoL) {
  return clamp(0.25 + 0.75 * NoL, 0.0, 1.0);
}
