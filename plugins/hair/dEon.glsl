// d'Eon et al. 2011, "An Energy-Conserving Hair Reflectance Model", with the roughness mapping, logistic azimuthal
// lobe and residual of Chiang et al. 2016. A vec4 holds the lobes R, TT, TRT and the residual.
#include "./fibre.glsl"

// The longitudinal terms, rearranged around exp(-a) I0(a) so that nothing overflows. `sharpness` is 1 / variance,
// `scale` is sharpness / (1 - exp(-2 sharpness)), and the tilts turn the eye by multiples of the cuticle's.
// They come as sines and cosines because a shader's own sin and cos are too coarse for narrow lobes.
vec4 hairLongitudinal(HairAngles angles, vec4 sharpness, vec4 scale, vec4 tiltSine, vec4 tiltCosine) {
  vec4 cosines = angles.cosI * abs(angles.cosO * tiltCosine - angles.sinO * tiltSine);
  vec4 sines = angles.sinI * (angles.sinO * tiltCosine + angles.cosO * tiltSine);
  vec4 a = cosines * sharpness;
  // exp(-a) I0(a) as the root of a rational function, a minimax fit within 0.3% that is exact at 0 and infinity.
  vec4 above = 1.0 + a * (0.39098 + a * 0.55844);
  vec4 bessel = sqrt(above / (1.0 + a * (2.50870 + a * (2.00682 + a * 3.50876))));
  return bessel * scale * exp(min(cosines - sines - 1.0, 0.0) * sharpness);
}

// Where azimuthalTable.ts keeps these angles. The first is nearly even in the azimuth, and needs no acos.
vec2 hairTableCoordinates(HairAngles angles) {
  return vec2(0.5 + sqrt(0.125 - 0.125 * angles.cosPhi) - sqrt(0.125 + 0.125 * angles.cosPhi), angles.cosO);
}

// `entry` is from the table: the weights of R, TT and TRT without absorption, and the mean half chord of TT.
// `residual` is the table's cubic for the weight of all later lobes.
HairLobes hairDEon(HairAngles angles, vec4 M, vec4 entry, vec4 residual, vec3 absorption, float indexOfRefraction) {
  float c = angles.cosO;
  float eta2 = indexOfRefraction * indexOfRefraction;
  float across = max(eta2 - 1.0 + c * c, 1e-6);
  vec3 depth = absorption * (-2.0 * indexOfRefraction * inversesqrt(across));
  // Rays that reflect inside mostly enter near the caustic, at 0.866 of the radius.
  vec3 T = exp(depth * sqrt(1.0 - 0.75 * c * c / across));
  float rest = c * exp(residual.x + c * (residual.y + c * (residual.z + c * residual.w))) / (2.0 * PI);
  // The mean Fresnel term of those rays.
  float F = 0.95 - c * (1.35 - 0.75 * c);
  vec4 weight = M * vec4(entry.xyz, rest);
  return HairLobes(weight.x, weight.y * exp(depth * entry.w), T * T * (weight.z + weight.w * (1.0 - F) * T / (1.0 - T * F)));
}
