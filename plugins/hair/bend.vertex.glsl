// How motion has bent the hair at this vertex, in the mesh's rest space. It is written in `deform` hooks and read in
// `displace` hooks. Hair that does not move leaves it all zero.

vec3 hairTangent = vec3(0.0); // The unit direction to the tip before bending, from geometry that knows it.
vec3 hairShift = vec3(0.0); // How far the vertex has moved.
vec4 hairTurn = vec4(0.0); // A unit quaternion, or zero for no turn.

vec3 hairTurned(vec3 direction) {
  return direction + 2.0 * cross(hairTurn.xyz, cross(hairTurn.xyz, direction) + hairTurn.w * direction);
}
