#include "../../src/shading/fragment.glsl"
#include "./edges/ribbon.glsl"
#include "./screen/region.glsl"
#include "./tint.glsl"
#include "./varyings.glsl"

// How much of a pixel the N.V edge covers. Toward a smooth silhouette the square of N.V falls linearly on screen, so
// dividing it by its gradient gives the distance in pixels. Flat faces have no gradient, and stay clean at any angle.
// Where a coarse mesh's normals turn away from the viewer, the line ends quickly instead of flooding the face.
float outlineFacingEdge(float NoV, float pixels) {
  float away = max(0.5 * NoV, -2.0 * NoV) / max(length(vec2(dFdx(NoV), dFdy(NoV))), 1e-9);
  // Tight curves that face the viewer have a steep gradient too.
  return clamp(pixels - away + 0.5, 0.0, min(2.0 * pixels, 1.0)) * (1.0 - smoothstep(0.65, 0.8, NoV));
}

void outline_surface() {
#if defined(OUTLINE_FADES_WHEN_THIN) && (defined(OUTLINE_PASS_HULL) || defined(OUTLINE_PASS_RIBBONS))
  cmSurface.alpha *= vOutlineCoverage;
#endif
#if defined(OUTLINE_PASS_RIBBONS) && !defined(OUTLINE_REWORKS_OUTPUT)
  cmSurface.alpha *= outlineRibbonCoverage();
#endif
  // Two-sided lighting turns the normals of back faces, and the hull is all back faces.
#if defined(OUTLINE_PASS_HULL) && defined(OUTLINE_LIGHTING_MIX) && defined(TWOSIDEDLIGHTING)
  cmSurface.normal = -cmSurface.normal;
#endif
}

void outline_finish() {
  vec3 ink = outlineColor;
#if defined(OUTLINE_IS_TINTED_BY_VERTEX)
  ink = vOutlineInk;
#elif defined(OUTLINE_ALBEDO_MIX)
  ink = outlineTint(cmSurface.albedo);
#endif
#ifdef OUTLINE_LIGHTING_MIX
  ink *= mix(vec3(1.0), cmShading.color, outlineLightingMix);
#endif
#ifdef OUTLINE_PASS_FACING
  float edge = outlineFacingEdge(dot(cmSurface.geometricNormal, cmSurface.toEye), outlineRoughened(vOutlineStroke.w, vOutlineStroke.xyz));
  ink = mix(cmShading.color, ink, edge);
#endif
  cmShading.color = ink;
}

vec3 outlineFlatInk() {
  vec3 ink = outlineFlatColor;
#ifdef OUTLINE_IS_TINTED_BY_VERTEX
  ink = vOutlineInk;
#endif
  return ink;
}

vec4 outlineRework(vec4 written, vec3 point, vec3 normal) {
  vec4 result = written;
#if defined(OUTLINE_PASS_RIBBONS)
  result.a = outlineRibbonCoverage();
#elif defined(OUTLINE_PASS_REGIONS)
  result = outlinePackRegion(written, point, normal, outlineRoughened(vOutlineStroke.w, vOutlineStroke.xyz));
#elif defined(OUTLINE_IS_MASKED)
  if (vOutlineWidth <= 0.0) {
    cmDiscard();
  }
#endif
  return result;
}
