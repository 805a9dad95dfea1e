#include "../depth/lighting.glsl"
#include "./varyings.glsl"

void cards_surface() {
  // The normal of the mass hides the facets and the backs of the cards.
  cmSurface.normal = cmNormalize(0.12 * cmSurface.normal - vCardsHidden.xyz);
  groomEnterMass(vCardsHidden, cardsSelfShadow, cardsDualScattering);
}

void cards_adjustLight() {
  groomShadeLight();
}

void cards_compose() {
  groomCompose();
}
