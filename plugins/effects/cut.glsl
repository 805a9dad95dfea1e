// Which pixels a dissolve or a dithered fade takes away, in the surface's shader and in Babylon's own passes.
#include "./formulas.glsl"
#include "./rows.glsl"

// How much more dissolve a point can take. It is gone below zero.
float effectsMargin(vec4 cut, vec3 worldPosition, float texel) {
  if (cut.x <= 0.0) {
    return 1.0;
  }
  float pattern = texel;
  if (cut.z > 0.0) {
    pattern = effectsNoise(vEffectsPlace.xyz * cut.z);
  }
  vec4 sweep = effectsRead(vEffectsPlace.w, 3, effectsSweep);
  float along = clamp(dot(sweep, vec4(worldPosition, 1.0)), 0.0, 1.0);
  return mix(along, pattern, effectsRead(vEffectsPlace.w, 4, effectsEdge).w) - cut.x;
}

bool effectsIsCut(vec4 cut, float margin, vec2 pixel) {
  return margin < 0.0 || max(cut.x, cut.w) >= 1.0 || effectsDraw.w * cut.w > effectsDither(pixel);
}
