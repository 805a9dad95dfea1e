#include "../../src/shading/math.glsl"
#include "./parameters.ts"

// Multiplying the albedo by its own hue deepens it; the factor keeps even white well below any lit surface.
vec3 outlineTint(vec3 albedo) {
  return mix(outlineColor, albedo * albedo * (0.11 / max(cmMax(albedo), 1e-5)), outlineAlbedoMix);
}
