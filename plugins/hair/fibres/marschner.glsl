// Marschner et al. 2003, "Light Scattering from Human Hair Fibers", by the analytic fit of Karis 2016, "Physically
// Based Hair Shading in Unreal".
#include "./fibre.glsl"

// `absorption` is per fibre radius (Karis's colour C is exp(-4 absorption)), `width` is from roughness.ts and `tilt`
// is the cuticle's, in radians.
HairLobes hairMarschner(HairAngles angles, vec3 absorption, float width, float tilt, float indexOfRefraction) {
  float cosPhi = angles.cosPhi;
  float cosines = angles.cosI * angles.cosO;
  float sines = angles.sinI * angles.sinO;
  // The cosines of half the difference of the inclinations, of half the azimuth, and of half the angle from light to eye.
  vec3 halves = sqrt(max(0.5 + 0.5 * vec3(cosines + sines, cosPhi, cosines * cosPhi + sines), vec3(1e-8)));
  float cosD = halves.x;
  vec3 M = hairGaussians(angles.sinI + angles.sinO - tilt * vec3(2.0, -1.0, -4.0), width * vec3(1.0, 0.5, 2.0));

  // Where across the fibre the transmitted ray enters. `a` is the inverse of the projected index of refraction.
  float a = cosD / (1.19 + 0.36 * cosD * cosD);
  float h = min(halves.y * (1.0 + a * (0.6 - 0.8 * cosPhi)), 1.0);
  vec3 F = hairFresnel(vec3(halves.z, cosD * sqrt(1.0 - h * h), 0.5 * cosD), indexOfRefraction);
  vec3 T = (1.0 - F) * (1.0 - F);
  return HairLobes(
    M.x * 0.25 * halves.y * F.x,
    M.y * T.y * exp(absorption * (-2.0 * sqrt(1.0 - h * h * a * a) / cosD) - (3.65 * cosPhi + 3.98)),
    M.z * T.z * F.z * exp(absorption * (-3.2 / cosD) + (17.0 * cosPhi - 16.78))
  );
}
