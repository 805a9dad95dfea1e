// What a mass of fibres does that one does not. These are artistic terms, in the spirit of Karis 2016.
#include "../fibres/fibre.glsl"

// How much light gets past the head, a unit sphere at `toHead`. Hair stands off the skull, so the edge is wide.
float hairPastHead(vec3 toHead, vec3 toLight) {
  float ahead = max(dot(toHead, toLight), 0.0);
  float distance2 = dot(toHead, toHead);
  // With no head, `toHead` is zero, and the step lets everything through.
  float open = clamp((distance2 - ahead * ahead) * 2.6 - 1.55 + 3.0 * step(distance2, 0.01), 0.0, 1.0);
  return open * open;
}

// The share of the surroundings that the head hides from a surface (the form factor of a sphere).
float hairHeadOcclusion(vec3 toHead, vec3 normal) {
  float inverseDistance = inversesqrt(max(dot(toHead, toHead), 1.0));
  return 0.8 * max(dot(toHead, normal), 0.0) * inverseDistance * inverseDistance * inverseDistance;
}

// Twice applied, this brings a colour to full brightness. The offset keeps the faint hue of black hair from flaring.
float hairInverseRoot(vec3 color) {
  return inversesqrt(0.996 * cmMax(color) + 0.004);
}

// Near the head, a card that stands on edge or shows its back is still part of a mass that faces outward.
vec3 hairMassNormal(vec3 toHead, vec3 normal, float amount) {
  float distance2 = dot(toHead, toHead);
  vec3 outward = -toHead * inversesqrt(max(distance2, 0.01));
  float near = clamp(min(2.6 - distance2, 4.0 * distance2), 0.0, 1.0);
  return cmNormalize(mix(normal, outward, amount * near * clamp(1.8 - 2.0 * dot(normal, outward), 0.0, 1.0)));
}

// Light that has bounced between fibres, times `strength`. It wraps past the terminator and comes through from behind,
// and the less direct its way, the more fibres it has crossed and the deeper its hue. Fibres keep light near their cone
// (Zinke et al. 2008), which gives pale hair its broad sheen.
vec3 hairScattered(vec3 color, float NoL, HairAngles angles, float shadow, float strength) {
  float offCone = angles.sinI + angles.sinO;
  float wrap = clamp(0.72 * NoL + 0.28, 0.0, 1.0) * (0.6 + 0.45 / (1.0 + 7.0 * offCone * offCone));
  float deepened = max(0.65 - 0.9 * wrap * shadow, 0.0) * wrap;
  float inverseRoot = hairInverseRoot(color);
  vec2 orders = vec2(wrap - deepened, deepened * inverseRoot * inverseRoot + 0.1 - 0.1 * wrap) * (strength * 0.31830989);
  return color * (orders.x + color * orders.y);
}

// What is left of the glow behind a card: all of it for a wisp, and little, deeply coloured, where the hair is thick.
vec3 hairGlowFilter(vec3 color, float opacity, float amount) {
  float passed = amount * (hairInverseRoot(color) * (1.6 - 0.8 * opacity) - 0.9 + 0.3 * opacity);
  return color * passed + (0.004 * passed + 1.0 - amount);
}
