// One light that stands for all of them, for additions that work over any lighting model.
#include "./ambient.glsl"

struct CmKeyLight {
  vec3 direction;
  float shadow;
  vec3 color; // The radiance of a white Lambert surface under the strongest light and the ambient mean.
  float weight;
};

CmKeyLight cmNoKeyLight() {
  return CmKeyLight(vec3(0.0), 0.0, vec3(0.0), 0.0);
}

// Weighs lights by their strength squared, so the strongest leads and the key never jumps between lights.
CmKeyLight cmAddKeyLight(CmKeyLight key, CmLight source) {
  vec3 color = source.color / PI;
  float weight = dot(color, color);
  return CmKeyLight(key.direction + source.direction * weight, key.shadow + source.shadow * weight, max(key.color, color), key.weight + weight);
}

// Call after the last light. Ambient light leads only where direct light is under a tenth of its strength.
CmKeyLight cmResolveKeyLight(CmKeyLight key) {
  CmAmbient ambient = CmAmbient(vec3(0.0), vec3(0.0), vec3(0.0, 1.0, 0.0));
#ifdef CM_AMBIENT
  ambient = cmAmbient();
#endif
  float extra = 0.01 * dot(ambient.mean, ambient.mean) + 1e-12;
  float weight = key.weight + extra;
  return CmKeyLight(cmNormalize((key.direction + ambient.direction * extra) / weight), (key.shadow + extra) / weight, key.color + ambient.mean, weight);
}
