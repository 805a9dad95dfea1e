#include "../../src/shading/math.glsl"

// Where a normal falls on a picture of a lit ball (Sloan et al. 2001, "The Lit Sphere"), with v = 1 at the top. The
// frame is built around each pixel's own view direction, so the picture does not warp toward the screen's corners.
// With `up` = (0, 1, 0) it is the frame of VRMC_materials_mtoon 1.0, whose 0.495 keeps the border from wrapping.
// `handedness` is 1 in a right-handed scene and -1 in a left-handed one. A view along `up` gives the centre.
vec2 matcapCoordinate(vec3 normal, vec3 toEye, vec3 up, float handedness) {
  vec3 x = cmNormalize(cross(up, toEye));
  return 0.5 + 0.495 * vec2(handedness * dot(x, normal), dot(cross(toEye, x), normal));
}

// A direction flattened onto the screen, which no ray of the camera runs along. Where the camera looks along the
// direction itself, the camera's own up takes over.
vec3 matcapScreenUp(vec3 direction, vec3 cameraAxis, vec3 cameraUp) {
  float along = dot(direction, cameraAxis);
  return direction - cameraAxis * along + cameraUp * (0.01 * along * along);
}
