// Kajiya and Kay's terms, cut into flat tones and a hard ring.
#include "../../toon/formulas.glsl"
#include "./fibreSurface.glsl"
#include "../fibres/kajiyaKay.glsl"
#include "./mass.glsl"

// How far inside the ring of highlight this pixel lies. `x` is how far inside the light it lies.
float hairRingReach(HairAngles angles, float x) {
  // The ring narrows to nothing toward the shade, as a painter's does.
  float reach = 0.55 * hairWidth * (0.7 + hairSurface.gloss) * clamp(2.5 * x, 0.0, 1.0);
  reach -= hairCosine(hairConeCosine(angles, hairCuticleTilt)) + step(hairConeCosine(angles, 0.0), 0.0);
#if !defined(HAIR_STRAND_DIRECTION) && !defined(HAIR_FLOW_TEXTURE) && !defined(HAIR_SHIFT_TEXTURE)
  // Locks run every way, and each would get a piece of ring at another height. So on a head the ring is drawn as a
  // painter does, level round the skull at the top of the forehead, and strands only notch its edges.
  float radius = length(hairStrand.toHead);
  vec3 outward = -hairStrand.toHead / max(radius, 0.1);
  float level = 0.42 + 0.3 * cmSurface.toEye.y + 0.1 * cmLight.direction.y + hairCuticleTilt;
  float notch = hairStrandVariation * hairStrandNoise(hairStrand.across);
  vec3 halfway = cmNormalize(cmLight.direction + 2.0 * cmSurface.toEye);
  // It is widest toward the light, and ends before the silhouette and short of tails that stand off the head.
  float taper = smoothstep(0.25, 0.9, dot(outward, halfway)) * (1.0 - smoothstep(1.3, 1.6, radius));
  float onHead = 0.5 * hairWidth * (taper * (1.2 + 0.5 * notch) - 0.2) - abs(outward.y - level - 0.02 * notch);
  reach = mix(reach, onHead, step(0.1, radius));
#endif
  return reach;
}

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
  float reach = hairRingReach(angles, x);
  float ring = cmEdge(reach, min(1.5 * cmLightFootprint(reach), 0.1)) * lit;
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
