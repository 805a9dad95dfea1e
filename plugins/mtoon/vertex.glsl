#include "../../src/shading/vertex.glsl"
#include "./parameters.ts"
#include "./uvAnimation.glsl"

#ifdef MTOON_MOTION_AXES
varying vec2 vMtoonUv;
#endif

void mtoonMoveVertexUvs(float mask) {
  cmVertex.uv = mtoonMoveUv(cmVertex.uv, mtoonMotion.xyz * mask);
  cmVertex.uvB = mtoonMoveUv(cmVertex.uvB, mtoonMotion.xyz * mask);
}

// Without a mask the animation is affine, so moving the vertices' UVs is exact, and precedes each map's transform.
void mtoon_deform() {
#if defined(MTOON_MOTION) && !defined(MTOON_MOTION_AXES)
  mtoonMoveVertexUvs(1.0);
#endif
}

// With a mask the fragments move their own UVs. Those moved here reach only an outline's width texture.
void mtoon_displace() {
#ifdef MTOON_MOTION_AXES
  vMtoonUv = cmVertex.uv;
#ifdef MTOON_LEADS_WITH_UV_B
  vMtoonUv = cmVertex.uvB;
#endif
  mtoonMoveVertexUvs(mtoonUvAnimationMaskTexture().b);
#endif
}
