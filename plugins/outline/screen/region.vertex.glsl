#include "../../../src/shading/vertex.glsl"
#include "../../../src/shading/inputs.vertex.glsl"
#include "../varyings.glsl"

#ifdef OUTLINE_PASS_REGIONS
// Interpolated and rounded one by one, the bits all flip halfway between two painted colours. The colour itself would
// pass through every level between them, and each would get a line.
void outlineWriteRegion() {
  vec3 levels = floor(7.0 * clamp(cmVertex.color.rgb, 0.0, 1.0) + 0.51);
  vOutlineBitsLow = vec4(mod(levels, 2.0), mod(float(cmInstanceIndex), 1024.0));
  vOutlineBitsMiddle = mod(floor(0.5 * levels), 2.0);
  vOutlineBitsHigh = floor(0.25 * levels);
}
#endif
