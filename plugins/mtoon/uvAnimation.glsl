// VRM Consortium 2022, "VRMC_materials_mtoon 1.0", UV animation: a turn by motion.z about the middle, then a scroll.
vec2 mtoonMoveUv(vec2 at, vec3 motion) {
  vec2 arm = at - 0.5;
  return 0.5 + arm * cos(motion.z) + vec2(arm.y, -arm.x) * sin(motion.z) + motion.xy;
}
