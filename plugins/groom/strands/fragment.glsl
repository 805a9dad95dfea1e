#include "../depth/lighting.glsl"
#include "./varyings.glsl"

// The share of a pixel that a ribbon covers, across it from -1 to 1: a box convolved with a box. A blur too
// small to divide by is a hard edge.
float groomCoverage(float across, float blur) {
  return blur > 0.001 ? clamp((1.0 - abs(across)) / blur, 0.0, 1.0) : 1.0;
}

// Before HairPlugin reads the strand.
void groom_uv() {
  hairSupplyStrand(cmNormalize(vGroomStrand.xyz), vGroomStrand.w, vGroomRibbon.w);
}

void groom_surface() {
  cmSurface.alpha *= clamp(vGroomRibbon.z, 0.0, 1.0) * groomCoverage(vGroomRibbon.x, vGroomRibbon.y);
  // The normal of the mass. Where it has none, a small share of the fibre's own takes over.
  cmSurface.normal = cmNormalize(0.08 * hairFacing(hairStrandAxis(), cmSurface.toEye) - vGroomHidden.xyz);
  cmSurface.geometricNormal = cmSurface.normal;
  groomEnterMass(vGroomHidden, groomDepth.x, groomDualScattering);
}

void groom_adjustLight() {
  groomShadeLight();
}

void groom_compose() {
  groomCompose();
}
