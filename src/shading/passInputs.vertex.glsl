// Filled by the insertions of passInputs.ts.

vec3 cmRestPosition; // Object space, before morphs.
vec3 cmRestNormal; // Likewise. Zero when the mesh has none.
float cmCopy; // Which copy of a RepeatedGeometry the vertex belongs to.
