// What a mass of fibres does that one does not. These are artistic terms, in the spirit of Karis 2016.
#include "./fibre.glsl"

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

// Light that has bounced between fibres. It wraps past the terminator and comes through from behind, and the less
// direct its way, the more fibres it has crossed and the deeper its hue.
vec3 hairScattered(vec3 color, float NoL, float cosI, float shadow) {
  float wrap = clamp(0.72 * NoL + 0.28, 0.0, 1.0) * (0.6 + 0.4 * cosI);
  vec3 hue = color / max(cmMax(color), 1e-5);
  vec3 front = mix(hue, vec3(1.0), min(0.4 + wrap * shadow, 1.0)) * (0.9 * wrap);
  return color * (front + color * (0.1 * (1.0 - wrap))) / PI;
}

// What is left of the glow behind a card: all of it for a wisp, and little, deeply coloured, where the hair is thick.
vec3 hairGlowFilter(vec3 color, float opacity) {
  // The offset keeps the faint hue of black hair from flaring into a colour.
  vec3 lifted = color + 0.004;
  float inverseRoot = inversesqrt(cmMax(lifted));
  return lifted * mix(1.6 * inverseRoot - 0.9, 0.8 * inverseRoot - 0.6, opacity);
}
