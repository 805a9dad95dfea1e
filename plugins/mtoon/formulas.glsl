// VRM Consortium 2022, "VRMC_materials_mtoon 1.0".
#include "../../src/shading/math.glsl"
#include "../rim/formulas.glsl"

// 0 in the shade, 1 in full light. `x` is N.L with its shifts.
float mtoonBand(float x, float toony) {
  return cmRamp(x, 2.0 - 2.0 * toony);
}

// The step keeps the rim at zero where a negative lift has removed it, however small the power.
float mtoonFresnel(float NoV, float lift, float power) {
  return rimFresnel(NoV - lift, power) * step(NoV - lift, 1.0);
}
