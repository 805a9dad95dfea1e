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
  vec3 daub = strokesDaub(vStrokesPlace) * (1.0 - smoothstep(0.15, 0.4, length(fwidth(vStrokesPlace))));
  strokesShift = daub.x;
  // Lighter or darker, and warmer or cooler.
  cmSurface.albedo *= max(1.0 + strokesColorVariation * (daub.y + daub.z * vec3(0.5, 0.0, -0.7)), 0.0);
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
