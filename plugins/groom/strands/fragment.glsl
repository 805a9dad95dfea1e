#include "../depth/lighting.glsl"
#include "./varyings.glsl"

// The share of a pixel that a ribbon covers, across it from -1 to 1: a box convolved with a box.
float groomCoverage(float across, float blur) {
  return blur > 0.001 ? clamp((1.0 - abs(across)) / blur, 0.0, 1.0) : 1.0;
}

// Before HairPlugin reads the strand.
void groom_uv() {
  hairStrand = HairStrand(cmNormalize(vGroomStrand.xyz), vGroomStrand.w, vGroomRibbon.w, vec3(0.0), vec2(0.0));
}

void groom_surface() {
  cmSurface.alpha *= clamp(vGroomRibbon.z, 0.0, 1.0) * groomCoverage(vGroomRibbon.x, vGroomRibbon.y);
  // The normal of the mass. Where it has none, the fibre's own takes over.
  cmSurface.normal = cmNormalize(0.08 * hairFacing(hairStrand.direction, cmSurface.toEye) - vGroomHidden.xyz);
  cmSurface.geometricNormal = cmSurface.normal;
  groomEnterMass(vGroomHidden, groomDepth.x, groomDualScattering);
}

void groom_adjustLight() {
  groomShadeLight();
}

void groom_compose() {
  groomCompose();
}
