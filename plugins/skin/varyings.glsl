// What vertex.glsl hands to fragment.glsl.
#include "./parameters.ts"

varying vec2 vSkinShape; // The curvature, and one over the thickness, both for each millimetre.
varying vec4 vSkinOpening; // How open the far face is to light from a direction d: w + dot(xyz, d).
#ifdef SKIN_PORE_STRENGTH
varying vec3 vSkinPlace; // In the rest pose, in pores.
#endif
