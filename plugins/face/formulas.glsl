// Head space has its origin in the middle of the skull, y up, z forward, and half the head's width as its unit.
#include "../../src/shading/math.glsl"

// The normal of a tall egg, tipped upward. Unlike a sphere's it lets no shade pool under the cheeks, and keeps the face
// lit under a light overhead, which is what a sky amounts to.
vec3 faceEggNormal(vec3 place) {
  return place * vec3(1.0, 0.25, 1.0) + vec3(0.0, 0.45, 0.0);
}

// 1 on the head, 0 below the jaw, which rises from the chin toward the ears, and 0 far from the head.
float faceCoverage(vec3 place, float chin, float fade) {
  float jaw = chin + 0.55 * clamp(0.6 - place.z, 0.0, 1.0);
  return smoothstep(jaw - fade, jaw, place.y) * (1.0 - smoothstep(2.2, 2.8, length(place)));
}

// Where a point lies on a baked map: a cylinder around the head, with the nose at u = 0.5. See headMap.ts.
vec2 faceWrap(vec3 place) {
  return 0.5 + vec2(atan(place.x, place.z + 1e-9) / (2.0 * PI), clamp(place.y / 3.2, -0.49, 0.49));
}

// A threshold map as an N.L: zero when the light's azimuth reaches the threshold, and for a cylinder exactly
// Lambert's. Both angles run from 0, in front, to PI.
float faceThresholdFacing(float threshold, float azimuth) {
  return sin(clamp(threshold - azimuth, -0.5 * PI, 0.5 * PI));
}

// The distance inside a slim triangle beside the nose, whose tip is at the origin; x grows away from the midline.
float faceNoseTriangle(vec2 at) {
  return min(at.x - 0.025, min(0.34 * (0.2 - at.y) - 0.94 * (at.x - 0.025), 0.8 * (at.y + 0.06) - 0.6 * (at.x - 0.025)));
}
