// What all lights share at this pixel: the fibre's direction and colour, and how much of the pixel it covers.
#include "../../../src/shading/inputs.glsl"
#include "../../../src/shading/radiance.glsl"
#include "../fibres/fibre.glsl"
#include "./mass.glsl"
#include "./strand.glsl"

struct HairSurface {
  vec3 strand; // A unit vector from root to tip, with every shift applied.
  vec3 color; // Of the hair as a mass.
  vec3 absorption; // Of one fibre, per radius.
  float gloss; // Multiplies the highlights, strand by strand.
  float opacity; // Near 1 where many fibres lie behind one another, near 0 for a wisp.
};

HairSurface hairSurface;

// How much lighter this texel of the albedo texture is than those around it, from -1 to 1.
#ifdef ALBEDO
float hairDetail() {
  vec4 blurred = cmAlbedoLevel(cmAlbedoUv + cmSurface.uvOffset, hairBlurLevel);
  float own = cmAlbedoTexel.r + cmAlbedoTexel.g;
  float around = blurred.r + blurred.g;
#ifdef GAMMAALBEDO
  own *= own;
  around *= around;
#endif
  return (own - around) / (own + around + 0.001);
}
#endif

// Interleaved gradient noise (Jimenez 2014, "Next Generation Post Processing in Call of Duty: Advanced Warfare").
// Depth moves the pattern, or all layers would cover the same pixels and add up to no more than one.
float hairDitherThreshold() {
  float depth = 150.0 * log2(distance(cmSurface.position, vEyePosition.xyz) + 1e-9);
  return fract(52.9829189 * fract(dot(cmPixel, vec2(0.06711056, 0.00583715))) + depth + hairDither.y);
}

void hairCover() {
  float alpha = min(cmSurface.alpha / hairCoreAlpha, 1.0);
#if defined(HAIR_COVERAGE_PASSES) || defined(HAIR_COVERAGE_SAMPLES)
  if (alpha < hairAlphaRange.x || alpha >= hairAlphaRange.y) {
    cmDiscard();
  }
  cmSurface.alpha = alpha;
#endif
#ifdef HAIR_COVERAGE_SAMPLES
  if (alpha <= hairDither.x * hairDitherThreshold()) {
    cmDiscard();
  }
  cmSurface.alpha = max(alpha, hairDither.x);
#endif
  hairSurface.opacity = alpha;
}

vec3 hairTint() {
  vec3 tint = hairTintTexture(vec2(hairStrand.along, 0.5)).rgb;
  float along = clamp(hairStrand.along, 0.0, 1.0);
#ifdef HAIR_ROOT_COLOR
  tint *= mix(hairRootColor, vec3(1.0), along);
#endif
#ifdef HAIR_TIP_COLOR
  tint *= mix(vec3(1.0), hairTipColor, along);
#endif
  return tint;
}

// The inverse of the relation of colorDepth in roughness.ts. The floor keeps the logarithm finite.
vec3 hairAbsorptionOf(vec3 color) {
  vec3 root = log2(max(color, 1e-5)) * (0.69314718 * hairInverseDepth);
  return root * root;
}

void hairColorFibre(float noise, float detail, float variation) {
  vec3 tint = hairTint();
#if defined(HAIR_EUMELANIN) || defined(HAIR_PHEOMELANIN)
  vec2 melanin = vec2(0.0);
#ifdef HAIR_EUMELANIN
  melanin.x = hairEumelanin;
#endif
#ifdef HAIR_PHEOMELANIN
  melanin.y = hairPheomelanin;
#endif
  vec3 absorption = hairMelaninAbsorption(melanin.x, melanin.y);
  hairSurface.color = min(hairMassColor(absorption) * tint, 1.0);
  // The texture no longer gives the colour, but still draws the strands. Its dark ones are deeper in hue too.
  hairSurface.color = min(hairSurface.color * max(1.0 + detail * (1.5 - 0.9 * hairSurface.color), 0.2), 1.0);
  hairSurface.absorption = absorption;
#if defined(HAIR_TINT_TEXTURE) || defined(HAIR_ROOT_COLOR) || defined(HAIR_TIP_COLOR)
  // Depths add as roots of absorption, so a tint darkens a pigmented fibre as it would an albedo.
  vec3 root = max(sqrt(absorption) - log(max(tint, 1e-5)) * hairInverseDepth, 0.0);
  hairSurface.absorption = root * root;
#endif
#else
  hairSurface.color = min(cmSurface.albedo * tint, 1.0);
  hairSurface.absorption = hairAbsorptionOf(hairSurface.color);
#endif
#ifndef HAIR_MODEL_TOON
  // As if some strands were more pigmented than others. Pale hair gives up a little, or its strands could only be darker.
  noise = clamp(noise, -0.4, 0.4);
  hairSurface.color *= 1.0 + 2.0 * noise - cmMax(hairSurface.color) * (1.4 * noise + 0.2 * min(variation, 1.0));
#endif
}

void hairShapeFibre() {
  hairReadStrand();
  float detail = 0.0;
  // Sculpted toon hair has no strands in its texture to follow, and is spared a second read of it.
#if defined(ALBEDO) && (!defined(HAIR_MODEL_TOON) || defined(HAIR_HAS_CARDS) || defined(HAIR_EUMELANIN) || defined(HAIR_PHEOMELANIN))
  detail = clamp(hairDetail(), -0.5, 0.5);
#endif
  float noise = 0.0;
  float shift = 0.0;
#ifdef HAIR_SHIFT_TEXTURE
  shift = (hairShiftTexture().r - 0.5) * hairShiftStrength;
#else
  noise = hairStrandNoise(hairStrand.across);
#endif
  float variation = hairStrandVariation * hairMultipleScattering;
  float disorder = 1.0 - dot(hairStrand.direction, hairStrand.direction);
  shift += variation * (0.1 * noise + (0.3 + 2.0 * disorder) * detail);
  hairSurface.gloss = max(1.0 + variation * (0.7 * noise + 2.0 * detail), 0.0) * (1.0 - disorder * hairMultipleScattering);

  vec3 strand = hairStrand.direction;
#if defined(BUMP) || defined(DETAIL)
  // A normal map tips the strand along with the surface.
  shift -= dot(cmSurface.normal - cmSurface.geometricNormal, strand);
#endif
  hairSurface.strand = cmNormalize(strand + cmSurface.normal * shift);
  hairColorFibre(0.2 * variation * noise, 1.2 * variation * detail, variation);
#ifdef HAIR_HAS_CARDS
  cmSurface.normal = hairMassNormal(hairStrand.toHead, cmSurface.normal, hairMultipleScattering);
#endif
}
