// The vertex stage's inputs. Each is filled only for a plugin that asks for it: see inputs.ts.

vec3 cmRestPosition; // Object space, before morphs.
vec3 cmRestNormal; // Likewise. Zero when the mesh has none.
int cmVertexIndex;
int cmInstanceIndex; // Within the draw.
vec4 cmInstanceColor; // White for a mesh whose instances have none.
vec4 cmBones; // The first four bones that move the vertex.
vec4 cmBoneWeights; // Zero when it is not skinned in the shader.
mat4 cmMeshWorld; // Object to world without the bones. Known from `displace` on, and zero like the weights.

// Add to it in `displace` to look shadows up that far from the vertex, in world space.
vec3 cmShadowStep;
