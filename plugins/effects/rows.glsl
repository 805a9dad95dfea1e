// Reads the values of the character being drawn. rows.ts describes them.
#include "../../src/shading/vertexTable.vertex.glsl"
#include "./internals.ts"

// The position in the mesh before skinning, so that the pattern stays on the body, and the instance's row.
varying vec4 vEffectsPlace;

vec4 effectsRead(float row, int slot, vec4 single) {
  vec4 result = single;
#ifdef EFFECTS_TABLE
  if (effectsTableShape.x > 0.0) {
    result = effectsTableLod(cmTablePlace(effectsTableShape, int(row + 0.5), slot), 0.0);
  }
#endif
  return result;
}
