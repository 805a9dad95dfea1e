#include "./parameters.ts"

#ifdef GROOM
varying vec4 vGroomStrand; // The direction; root to tip from 0 to 1.
varying vec4 vGroomHidden; // The volume's texel, turned to world space.
varying vec4 vGroomRibbon; // Across from -1 to 1; the blur of the edges on that scale; the opacity; a random number.
#endif
