// Shades HairPlugin's fibre by the hair around it, for strands and cards alike.
#include "../../hair/supplier.glsl"
#include "./formulas.glsl"

struct GroomMass {
  vec4 hidden; // A texel of volume.ts, turned to world space.
  vec3 forward; // What one fibre passes on.
  float selfShadow;
  float dualScattering;
  vec3 scattered; // The sum over the lights so far.
};

GroomMass groomMass;

void groomEnterMass(vec4 hidden, float selfShadow, float dualScattering) {
  groomMass = GroomMass(hidden, groomForward(clamp(cmSurface.albedo, 0.0, 1.0)), selfShadow, dualScattering, vec3(0.0));
}

void groomShadeLight() {
#if defined(HAIR) && !defined(HAIR_MODEL_TOON)
  vec3 forward = groomMass.forward;
  float fibres = groomFibres(groomMass.hidden.w + dot(groomMass.hidden.xyz, cmLight.direction)) * groomMass.selfShadow;
  vec4 arriving = groomGlobalScattering(forward, fibres);
  vec3 indirect = arriving.rgb * groomMass.dualScattering;
  HairAngles angles = hairAngles(hairStrandAxis(), cmLight.direction, cmSurface.toEye);
  vec3 back = groomLocalScattering(forward, 0.04 + 0.05 * forward) * (arriving.a + indirect);
  // Light from behind has crossed this fibre too. Most of the direct light already leaves by TT.
  vec3 through = forward * (arriving.rgb + 0.6 * arriving.a);
  vec3 scattered = mix(back, through, clamp(0.5 - angles.cosPhi, 0.0, 1.0)) * groomSpread(angles.sinI + angles.sinO, fibres);
  groomMass.scattered += scattered * cmLight.color * (cmLight.shadow * groomMass.dualScattering * hairMassShare());
  cmLight.color *= mix(vec3(1.0), arriving.a + indirect, hairMassShare());
  // The volume now gives the shade, which the fibre model must not give again.
  cmLight.facing = 0.45 + 0.55 * cmLight.facing;
#endif
}

void groomCompose() {
#if defined(HAIR) && !defined(HAIR_MODEL_TOON)
  // The sky is seen from the open side.
  float fibres = groomFibres(groomMass.hidden.w - 0.5 * length(groomMass.hidden.xyz)) * groomMass.selfShadow;
  vec4 arriving = groomGlobalScattering(groomMass.forward, fibres * hairMassShare());
  cmShading.ambient *= arriving.a + arriving.rgb * groomMass.dualScattering;
  cmShading.diffuse += groomMass.scattered * hairOcclusion();
#endif
}
