#include "../../src/shading/vertex.glsl"
#include "../../src/shading/inputs.vertex.glsl"
#include "../../src/shading/camera.glsl"
#include "./formulas.glsl"
#include "./parameters.ts"
#include "./varyings.glsl"

void face_displace() {
  // Instances each have a matrix of their own, so they take the frame from the vertex's skinning.
  mat4 toWorld = cmVertex.world;
#if defined(FACE_HAS_BONE) && !defined(INSTANCES)
  toWorld = faceBoneWorld;
#endif
  vec3 place = (faceToHead * vec4(cmVertex.position, 1.0)).xyz;
  // toHead is a rotation divided by the radius, so its transpose holds the head's axes.
  mat3 fromHead = transpose(mat3(faceToHead[0].xyz, faceToHead[1].xyz, faceToHead[2].xyz));
  mat3 axes = mat3(toWorld[0].xyz, toWorld[1].xyz, toWorld[2].xyz) * fromHead;
  float coverage = faceCoverage(place, faceLandmarks.x, faceNeckFade);
  vFaceNormal = vec4(cmNormalize(axes * faceEggNormal(place)), coverage);
#ifdef FACE_NEEDS_FRAME
  vFacePlace = place;
  vFaceSide = vec4(cmNormalize(axes[0]), sign(dot(cross(axes[2], axes[0]), axes[1])));
  vFaceForward = cmNormalize(axes[2]);
#endif

  // A step toward the light keeps its place on the shadow map and passes the casters on the way.
  float radius = length(axes[1]) / dot(fromHead[1], fromHead[1]);
  vec3 toCaster = faceCaster - cmVertex.worldPosition * faceIsCasterNear;
  float reach = faceShadowClearance * radius;
  if (faceIsCasterNear > 0.5) {
    reach = min(reach, 0.5 * length(toCaster));
  }
  cmShadowStep += cmNormalize(toCaster) * reach * coverage * faceMaskTexture().r;

#ifdef FACE_SHOW_THROUGH
  // A step along the line of sight changes only the depth. From the side it would pass the nose, so it shrinks there.
  vec3 toEye = cmViewDirection(cmVertex.worldPosition);
  float frontal = smoothstep(0.35, 0.7, dot(toEye, cmNormalize(axes[2])));
  cmVertex.worldPosition += toEye * (faceShowThrough * radius * frontal * coverage);
#endif
}
