#include "../../src/shading/camera.glsl"
#include "../../src/shading/math.glsl"

// To the camera, or to the light while its shadow map is drawn. That view is left-handed in any scene.
vec3 furToEye(vec3 position) {
  vec3 toEye = cmViewDirection(position);
#ifdef FUR_PASS_SHADOW
  vec3 ray = mix((view * vec4(position, 1.0)).xyz, vec3(0.0, 0.0, 1.0), projection[3].w);
  toEye = -cmNormalize(vec3(dot(view[0].xyz, ray), dot(view[1].xyz, ray), dot(view[2].xyz, ray)));
#endif
  return toEye;
}
