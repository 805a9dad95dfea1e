#include "./parameters.ts"

#ifdef CARDS
varying vec4 vCardsHidden; // The volume's texel, turned to world space.
#endif
