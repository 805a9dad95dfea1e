#include "../../hair/strand.glsl"
#include "./formulas.glsl"
#include "./varyings.glsl"

vec3 groomPassed;
vec3 groomSum;

// Before HairPlugin reads the strand.
void groom_uv() {
  hairStrand = HairStrand(cmNormalize(vGroomStrand.xyz), vGroomStrand.w, vGroomRibbon.w, vec3(0.0), vec2(0.0));
}

void groom_surface() {
  float alpha = clamp(vGroomRibbon.z, 0.0, 1.0) * groomCoverage(vGroomRibbon.x, vGroomRibbon.y);
  cmSurface.alpha *= alpha;
  cmSurface.normal = cmNormalize(0.08 * hairFacing(hairStrand.direction, cmSurface.toEye) - vGroomHidden.xyz);
  cmSurface.geometricNormal = cmSurface.normal;
  groomPassed = groomForward(clamp(cmSurface.albedo, 0.0, 1.0));
  groomSum = vec3(0.0);
}

void groom_adjustLight() {
#if defined(HAIR) && !defined(HAIR_MODEL_TOON)
  float fibres = groomFibres(vGroomHidden.w + dot(vGroomHidden.xyz, cmLight.direction)) * groomDepth.x;
  vec4 arriving = groomGlobalScattering(groomPassed, fibres);
  float direct = arriving.a;
  vec3 scattered = arriving.rgb * groomDualScattering;
  HairAngles angles = hairAngles(hairStrand.direction, cmLight.direction, cmSurface.toEye);
  float behind = clamp(0.5 - angles.cosPhi, 0.0, 1.0);
  vec3 back = groomLocalScattering(groomPassed, 0.04 + 0.05 * groomPassed) * (direct + scattered) * groomDualScattering;
  vec3 through = groomPassed * (scattered + 0.6 * direct * groomDualScattering);
  groomSum += mix(back, through, behind) * groomSpread(angles.sinI + angles.sinO, fibres) * cmLight.color * cmLight.shadow * hairMultipleScattering;
  cmLight.color *= mix(vec3(1.0), direct + scattered, hairMultipleScattering);
  // The volume now gives the shade, which the fibre model must not give again.
  cmLight.facing = 0.45 + 0.55 * cmLight.facing;
#endif
}

void groom_compose() {
#if defined(HAIR) && !defined(HAIR_MODEL_TOON)
  // The sky is seen from the open side.
  float fibres = groomFibres(vGroomHidden.w - 0.5 * length(vGroomHidden.xyz)) * groomDepth.x * hairMultipleScattering;
  vec4 arriving = groomGlobalScattering(groomPassed, fibres);
  cmShading.ambient *= arriving.a + arriving.rgb * groomDualScattering;
  cmShading.diffuse += groomSum;
#endif
}
