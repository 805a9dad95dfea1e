#include "../../../src/shading/fragment.glsl"
#include "./formulas.glsl"
#include "./parameters.ts"

#ifdef STROKES_PATTERN_BRUSH
varying vec3 vStrokesPlace;
#endif

float strokesShift;

void strokes_surface() {
#ifdef STROKES_PATTERN_BRUSH
  // Daubs under two pixels wide would sparkle.
  vec3 daub = strokesDaub(vStrokesPlace) * (1.0 - smoothstep(0.1, 0.25, length(fwidth(vStrokesPlace))));
  strokesShift = daub.x;
  // A power deepens a colour as thicker paint does, where a factor would only grey it. The factor warms or cools.
  vec2 change = daub.yz * strokesColorVariation;
  cmSurface.albedo = pow(max(cmSurface.albedo, 1e-6), vec3(exp2(2.5 * change.x))) * (1.0 + change.y * vec3(0.6, 0.5, 0.1));
#else
  vec4 clip = viewProjection * vec4(cmSurface.position, 1.0);
  vec2 at = clip.xy / clip.w * strokesFrequency;
#ifdef STROKES_PATTERN_DOTS
  strokesShift = strokesDots(at);
#else
  strokesShift = strokesLines(at);
#endif
#endif
}

void strokes_adjustLight() {
  cmLight.facing += strokesShift * strokesStrength;
}
