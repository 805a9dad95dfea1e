// What vertex.glsl hands to fragment.glsl.
#ifdef FACE
varying vec4 vFaceNormal;
#endif
#ifdef FACE_NEEDS_FRAME
varying vec3 vFacePlace;
varying vec4 vFaceSide;
varying vec3 vFaceForward;
#endif
