// Kajiya and Kay 1989, "Rendering Fur with Three Dimensional Textures". It ignores the azimuth.
#include "./fibre.glsl"

// Integrates to 1 over the sphere, so the colour that multiplies it is an albedo.
float hairKajiyaKayDiffuse(HairAngles angles) {
  return angles.cosI / (PI * PI);
}

// The cosine of the angle between the eye and the cone of mirror directions, tilted by twice the cuticle's `tilt`
// (to first order).
float hairConeCosine(HairAngles angles, float tilt) {
  float cosine = angles.cosI * angles.cosO - angles.sinI * angles.sinO;
  float sine = angles.sinI * angles.cosO + angles.cosI * angles.sinO;
  return (cosine + 2.0 * tilt * sine) * inversesqrt(1.0 + 4.0 * tilt * tilt);
}

// From 0 to 1. An exponent of 1 / width^2 gives a lobe with that standard deviation. The floor keeps pow from 0.
float hairKajiyaKaySpecular(HairAngles angles, float tilt, float exponent) {
  return pow(clamp(hairConeCosine(angles, tilt), 1e-6, 1.0), exponent);
}
