#include "../../../src/shading/fragment.glsl"
#include "../hand.glsl"
#include "../varyings.glsl"

#ifdef OUTLINE_PASS_RIBBONS
// The ink is everything within a radius of the edge, which makes caps and joins round.
float outlineRibbonCoverage() {
  vec2 span = vOutlineSpan.xy;
  vec2 place = vOutlinePlace.xy / vOutlinePlace.z;
  float t = clamp(dot(place, span) / dot(span, span), 0.0, 1.0);
  vec4 stroke = mix(vOutlineFrom, vOutlineTo, t);
  float radius = mix(vOutlineSpan.z, vOutlineSpan.w, t);
  float clipped = 1.0;
  if (abs(vOutlinePlace.w) > 0.5) {
    radius = outlineRoughened(radius, stroke.xyz);
    // Half a pixel of overlap leaves no seam between ink and surface.
    clipped = clamp(1.0 + 2.0 * vOutlinePlace.w * dot(place, normalize(vec2(-span.y, span.x))), 0.0, 1.0);
  } else {
    vec3 noise = outlineNoise(stroke.xyz);
    float pressure = min(min(stroke.w, 1.0 - stroke.w) / 0.4, 1.0);
    radius = outlineVaried(radius, noise) * mix(1.0, pressure * (2.0 - pressure), outlineTaper);
#ifdef OUTLINE_WOBBLE
    place -= outlineWobble * noise.xy;
    t = clamp(dot(place, span) / dot(span, span), 0.0, 1.0);
#endif
  }
  // A box filter one pixel wide. A thinner line fades instead of breaking up.
  float coverage = clamp(radius - length(place - t * span) + 0.5, 0.0, min(2.0 * radius, 1.0)) * clipped;
  float peak = min(2.0 * radius, 1.0);
  coverage = outlineHardness > 0.0 ? peak * step(0.5 * peak, coverage) : coverage;
  if (coverage < 0.02) {
    cmDiscard();
  }
  return coverage;
}
#endif
