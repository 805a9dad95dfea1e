// What a plugin's vertex hooks read and write. See docs/architecture.md.
#include "./math.glsl"
#include "./camera.glsl"

struct CmVertex {
  vec3 position; // Object space, after morphs. A `deform` hook may change it.
  vec3 normal; // Likewise. Zero when the mesh has none.
  vec2 uv;
  vec2 uvB; // The second UV set.
  vec4 color; // White when the mesh has none. Set CM_VERTEX_COLOR to read colours that the mesh does not show.
  mat4 world; // Object to world, skinning and instancing included. Known from `displace` on.
  vec3 worldPosition; // A `displace` hook may change it.
};

CmVertex cmVertex;

// A normal of the object in world space, through the cofactor matrix, which is right under any scaling.
vec3 cmWorldNormal(vec3 direction) {
  vec3 x = cmVertex.world[0].xyz;
  vec3 y = cmVertex.world[1].xyz;
  vec3 z = cmVertex.world[2].xyz;
  vec3 yz = cross(y, z);
  return cmNormalize((yz * direction.x + cross(z, x) * direction.y + cross(x, y) * direction.z) * sign(dot(x, yz)));
}
