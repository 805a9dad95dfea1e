// Kajiya and Kay's terms, cut into flat tones and a hard ring.
#include "../../toon/formulas.glsl"
#include "./fibreSurface.glsl"
#include "../fibres/kajiyaKay.glsl"
#include "./mass.glsl"

// The colour under cmLight, highlight included. Fully lit, it is the hair's own.
vec3 hairToonTone() {
  vec3 color = hairSurface.color;
  HairAngles angles = hairAngles(hairSurface.strand, cmLight.direction, cmSurface.toEye);
  float open = mix(1.0, min(4.0 * hairPastHead(hairStrand.toHead, cmLight.direction), 1.0), hairMultipleScattering);
  // The strand's own term frays the edge of the shade.
  float x = min(cmLight.facing * angles.cosI + 0.1 * (hairSurface.gloss - 1.0), 2.0 * open - 1.0);
  float unshadowed = (cmLight.shadow - cmShadowFloor) / max(1.0 - cmShadowFloor, 1e-4);
  float shadow = mix(toonShadowEdge(unshadowed, 0.0, cmLightFootprint(unshadowed)), 1.0, cmShadowFloor);
  float lit = cmEdge(x, 1.5 * cmLightFootprint(x)) * shadow;
  vec3 tone = mix(toonDeepen(color, 0.4) * hairShadeColor, color, lit);
#ifdef HAIR_RAMP_TEXTURE
  tone = color * hairRampTexture(vec2(min(0.5 + 0.5 * x, cmLight.shadow), 0.5)).rgb;
#endif

#ifndef HAIR_PAINTED_HIGHLIGHT_TEXTURE
  // The ring narrows to nothing toward the shade, as a painter's does.
  float offset = hairCosine(hairConeCosine(angles, hairCuticleTilt));
  float reach = 0.55 * hairWidth * (0.7 + hairSurface.gloss) * clamp(2.5 * x, 0.0, 1.0) - offset;
  float ring = cmEdge(reach, 1.5 * cmLightFootprint(reach)) * lit * step(0.0, hairConeCosine(angles, 0.0));
  tone += hairHighlightColor * (0.02 + 0.3 * sqrt(color) + 0.3 * color) * ring;
#endif
  // Backlight catches the thin edge of the hair.
  float edge = -dot(cmLight.direction, cmSurface.toEye) * open - 0.4 - abs(dot(cmSurface.normal, cmSurface.toEye));
  return tone + hairBacklightColor * sqrt(color) * (0.6 * shadow * cmEdge(edge, 1.5 * cmLightFootprint(edge)));
}

// The painted highlight, which slides toward the roots as the eye rises.
vec3 hairPaintedHighlight() {
  vec2 slide = hairStrand.uvDirection * (hairPaintedHighlightSlide * cmSurface.toEye.y);
  vec4 paint = hairPaintedHighlightTextureAt(hairPaintedHighlightTextureUv() + slide);
  return paint.rgb * paint.a * hairHighlightColor;
}
