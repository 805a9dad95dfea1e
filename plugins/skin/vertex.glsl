#include "../../src/shading/vertex.glsl"
#include "../../src/shading/inputs.vertex.glsl"
#include "../../src/shading/vertexTable.vertex.glsl"
#include "./varyings.glsl"

void skin_displace() {
  // Fur draws the vertices twice over.
  int vertex = cmVertexIndex % int(skinGeometry.x);
  vec4 shape = skinShapesLod(cmTablePlace(skinShapesShape, vertex, 0), 0.0);
  vec4 opening = skinShapesLod(cmTablePlace(skinShapesShape, vertex, 1), 0.0);
  float scale = max(length((cmVertex.world * vec4(vec3(0.57735), 0.0)).xyz), 1e-20);
  float millimetres = 1000.0 * skinMetersPerUnit;
  vSkinShape = shape.xy / (scale * millimetres);
  vSkinOpening = vec4((cmVertex.world * vec4(opening.xyz, 0.0)).xyz / scale, opening.w);
#ifdef SKIN_PORE_STRENGTH
  // Not by `scale`, which changes as joints bend and would have the pores swim.
  vSkinPlace = cmRestPosition * (skinGeometry.y * millimetres / skinPoreSize);
#endif
}
