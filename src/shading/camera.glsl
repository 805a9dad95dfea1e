// The camera of the pass being drawn, which may be a mirror's.

extern mat4 view = scene.view;
extern mat4 projection = scene.projection;
extern mat4 viewProjection = scene.viewProjection;
extern vec4 vEyePosition = scene.vEyePosition;

// Unit vector from a point to the viewer. Babylon's own converges on the eye under an orthographic camera too.
vec3 cmViewDirection(vec3 point) {
  vec3 backward = vec3(view[0].z, view[1].z, view[2].z);
#ifndef CM_RIGHT_HANDED
  backward = -backward;
#endif
  return normalize(mix(vEyePosition.xyz - point, backward, projection[3].w));
}
