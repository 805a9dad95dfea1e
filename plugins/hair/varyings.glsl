// What vertex.glsl hands to strand.glsl.
#include "./parameters.ts"

#if defined(HAIR) && !defined(HAIR_IS_STRAND_SUPPLIED)
varying vec4 vHairStrand; // The strand's direction, or that of v under a flow map; root to tip from 0 to 1.
varying vec4 vHairHead; // The way to the head's centre in head radii; the distance across the strands.
#ifdef HAIR_FLOW_TEXTURE
varying vec3 vHairSide; // The direction of u.
#endif
#ifdef HAIR_PAINTED_HIGHLIGHT_TEXTURE
varying vec2 vHairFlow; // The strand's direction in UV space.
#endif
#ifdef HAIR_IS_DEFORMED
varying vec3 vHairRest; // The position before any deformation, at any scale.
#endif
#endif
