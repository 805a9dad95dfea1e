// Light inside a mass of hair, after Zinke et al. 2008, "Dual Scattering Approximation for Fast Multiple Scattering in Hair".
#include "../../../src/shading/math.glsl"

// The mean number of fibres on a ray, from how hidden volume.ts says that it is.
float groomFibres(float hidden) {
  float bounded = clamp(hidden, 0.0, 0.95);
  return 2.0 * bounded / (1.0 - bounded);
}

// Zinke's a_f, the light that one fibre passes on, from the colour of many. It is within 0.06 of the transmission of
// blonde, brown and white fibres.
vec3 groomForward(vec3 color) {
  vec3 root = sqrt(color);
  return root * (1.25 - 0.3 * root);
}

// In rgb Zinke's global term d_f a_f^n, averaged over the numbers n > 0 of fibres met, and in alpha the chance of
// meeting none. Hair comes in locks, so n is negative binomial, whose generating function also needs no exp.
vec4 groomGlobalScattering(vec3 forward, float fibres) {
  vec4 mean = 1.0 / (1.0 + 0.25 * fibres * (1.0 - vec4(forward, 0.0)));
  mean *= mean;
  mean *= mean;
  return vec4(0.7 * (mean.rgb - mean.a), mean.a);
}

// Zinke's local term d_b A_b, the light that the fibres beneath send back. `backward` is his a_b.
vec3 groomLocalScattering(vec3 forward, vec3 backward) {
  vec3 twice = forward * forward;
  vec3 bounce = backward / (1.0 - twice);
  return 0.7 * twice * bounce * (1.0 + bounce * bounce);
}

// Both terms leave around the mirror cone, wider with each fibre crossed, and evenly over half the azimuths.
float groomSpread(float offCone, float fibres) {
  float sharpness = inversesqrt(0.12 + 0.04 * fibres);
  // The triweight kernel stands in for his Gaussian: it has the same area and variance.
  float bell = max(1.0 - offCone * offCone * sharpness * sharpness / 9.0, 0.0);
  return bell * bell * bell * sharpness * (35.0 / 96.0 / PI);
}
