// All that a plugin which draws its own hair geometry may use of HairPlugin's fragment code. It may also test the defines
// HAIR and HAIR_MODEL_TOON, and call the pure functions hairAngles and hairFacing. See also `supplyStrands` and
// bend.vertex.glsl.
#include "./fibres/fibre.glsl"
#include "./shading/strand.glsl"

// Call it in the `uv` hook. `along` is 0 at the root and 1 at the tip, and `across` is any number that differs by strand.
void hairSupplyStrand(vec3 direction, float along, float across) {
  hairStrand = HairStrand(direction, along, across, vec3(0.0), vec2(0.0));
}

// The unit vector from root to tip, from the `surface` hook on.
vec3 hairStrandAxis() {
  return cmNormalize(hairStrand.direction);
}

#ifdef HAIR
// How much of the light between fibres the user wants, from 0 to 1.
float hairMassShare() {
  return hairMultipleScattering;
}

// Multiplies any light that the supplier adds by itself.
float hairOcclusion() {
  return hairOcclusionTexture().r;
}
#endif
