// The vertex stage's inputs. Each is filled only for a plugin that asks for it: see inputs.ts.

vec3 cmRestPosition; // Object space, before morphs.
vec3 cmRestNormal; // Likewise. Zero when the mesh has none.
int cmVertexIndex;
int cmInstanceIndex; // Within the draw.
vec4 cmInstanceColor; // White for a mesh whose instances have none.

// Add to it in `displace` to look shadows up that far from the vertex, in world space.
vec3 cmShadowStep;
