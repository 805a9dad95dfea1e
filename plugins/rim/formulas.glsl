#include "../../src/shading/math.glsl"

// The angular part of Schlick 1994, "An Inexpensive BRDF Model for Physically-based Rendering", with a free
// exponent. The floor keeps pow away from 0 to the power 0.
float rimFresnel(float NoV, float power) {
  return pow(clamp(1.0 - NoV, 1e-6, 1.0), power);
}

// Narrows a 0 to 1 gradient to an edge at `threshold` as softness falls to 0. At softness 1 it returns x.
float rimSharpen(float x, float threshold, float softness, float footprint) {
  float width = max(max(softness, footprint), 1e-5);
  return clamp((x - mix(threshold, 0.5, softness)) / width + 0.5, 0.0, 1.0);
}

// The key light's direction flattened onto the screen and turned about the view axis (Rodrigues' formula).
// The small bias gives a light behind the camera a direction: from above.
vec3 rimBacklight(vec3 key, vec3 toEye, float angle) {
  vec3 biased = key + vec3(0.0, 0.01, 0.0);
  vec3 across = cmNormalize(biased - toEye * dot(biased, toEye));
  return across * cos(angle) + cross(toEye, across) * sin(angle);
}
