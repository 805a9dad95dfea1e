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
  return bessel * scale * exp((cosines - sines - 1.0) * sharpness);
}

// Where azimuthalTable.ts keeps these angles. The first is nearly even in the azimuth, and needs no acos.
vec2 hairTableCoordinates(HairAngles angles) {
  return vec2(0.5 + sqrt(0.125 - 0.125 * angles.cosPhi) - sqrt(0.125 + 0.125 * angles.cosPhi), angles.cosO);
}

// The same in the sheet of dEonTable.ts, which has 2 by 48 tiles of 48 by 32 texels. `tile` is from its tileOf.
vec2 hairSheetCoordinates(HairAngles angles, float tile) {
  vec2 corner = vec2(fract(tile), floor(tile) / 48.0);
  return corner + (hairTableCoordinates(angles) * vec2(47.0, 31.0) + 0.5) / vec2(96.0, 1536.0);
}

// `entry` is from the table: the weights of R, TT and TRT without absorption, and their mean half chord.
// `residual` is the table's cubic for the weight of all later lobes.
HairLobes hairDEon(HairAngles angles, vec4 M, vec4 entry, vec4 residual, vec3 absorption, float indexOfRefraction) {
  float c = angles.cosO;
  float slant = indexOfRefraction * inversesqrt(max(indexOfRefraction * indexOfRefraction - 1.0 + c * c, 1e-6));
  // The constant is 2 / ln 2.
  vec3 T = exp2(absorption * (-2.88539008 * slant * entry.w));
  float root = residual.x + c * (residual.y + c * (residual.z + c * residual.w));
  root *= root;
  root *= root;
  root *= root;
  // The mean Fresnel term of the rays that reflect inside.
  float F = 0.95 - c * (1.35 - 0.75 * c);
  vec4 weight = M * vec4(entry.xyz, c * root * root * (1.0 - F));
  return HairLobes(weight.x, weight.y * T, T * T * (weight.z + weight.w * T / (1.0 - T * F)));
}
