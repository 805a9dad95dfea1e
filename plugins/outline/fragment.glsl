#include "../../src/shading/fragment.glsl"
#include "./parameters.ts"

#ifdef OUTLINE_FADES_WHEN_THIN
varying float vOutlineCoverage;
#endif

void outline_surface() {
#ifdef OUTLINE_FADES_WHEN_THIN
  cmSurface.alpha *= vOutlineCoverage;
#endif
#ifdef OUTLINE_LIGHTING_MIX
  // Two-sided lighting turns the normals of back faces, and the hull is all back faces.
#ifdef TWOSIDEDLIGHTING
  cmSurface.normal = -cmSurface.normal;
#endif
#endif
}

void outline_finish() {
  vec3 ink = outlineColor;
#ifdef OUTLINE_ALBEDO_MIX
  // Multiplying the albedo by its own hue deepens it; the factor keeps even white well below any lit surface.
  vec3 hue = cmSurface.albedo / max(cmMax(cmSurface.albedo), 1e-5);
  ink = mix(ink, 0.11 * cmSurface.albedo * hue, outlineAlbedoMix);
#endif
#ifdef OUTLINE_LIGHTING_MIX
  ink *= mix(vec3(1.0), cmShading.color, outlineLightingMix);
#endif
  cmShading.color = ink;
}
