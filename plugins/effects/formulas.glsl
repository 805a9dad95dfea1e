// Four values from 0 to 1 for four cells. After Hoskins 2014, "Hash without Sine": it needs no exact sine or integers.
vec4 effectsHash(vec4 x, vec4 y, float z) {
  vec4 a = fract(0.1031 * x + 0.37);
  vec4 b = fract(0.1030 * y + 0.61);
  vec4 c = vec4(fract(0.0973 * z + 0.19));
  vec4 shift = a * (c + 31.32) + b * (b + 31.32) + c * (a + 31.32);
  return fract((a + b + 2.0 * shift) * (c + shift));
}

float effectsValueNoise(vec3 point) {
  vec3 cell = floor(point);
  vec3 blend = smoothstep(vec3(0.0), vec3(1.0), point - cell);
  vec4 x = cell.x + vec4(0.0, 1.0, 0.0, 1.0);
  vec4 y = cell.y + vec4(0.0, 0.0, 1.0, 1.0);
  vec4 face = mix(effectsHash(x, y, cell.z), effectsHash(x, y, cell.z + 1.0), blend.z);
  vec2 side = mix(face.xy, face.zw, blend.y);
  return mix(side.x, side.y, blend.x);
}

// Spread evenly from 0 to 1, so that a dissolve of 0.3 takes three tenths of the surface.
float effectsNoise(vec3 point) {
  // The second octave is turned, which hides the grid of the first.
  vec3 turned = vec3(dot(point, vec3(0.0, 1.6, 1.2)), dot(point, vec3(-1.6, 0.72, -0.96)), dot(point, vec3(-1.2, -0.96, 1.28)));
  float sum = 0.65 * effectsValueNoise(point) + 0.35 * effectsValueNoise(1.2 * turned);
  // The sum is close to normal with a deviation of 0.137, and a logistic curve of slope 1.7 is close to the normal integral.
  return 1.0 / (1.0 + exp((0.5 - sum) * 1.7 / 0.137));
}

// A threshold from 0 to 1 for each pixel (Jimenez 2014, "Next Generation Post Processing in Call of Duty").
float effectsDither(vec2 pixel) {
  return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}
