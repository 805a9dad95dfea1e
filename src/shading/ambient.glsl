// Environment and hemispheric light, for lighting models. Usable from `compose` on.
#include "./fragment.glsl"

extern vec3 cmIrradianceMap(vec3 direction);

// From world space to the space of the environment map.
mat3 cmEnvironmentFrame() {
  mat3 frame = mat3(reflectionMatrix[0].xyz, reflectionMatrix[1].xyz, reflectionMatrix[2].xyz);
#ifdef REFLECTIONMAP_OPPOSITEZ
  frame = mat3(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, -1.0) * frame;
#endif
#ifdef INVERTCUBICMAP
  frame = mat3(1.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 1.0) * frame;
#endif
  return frame;
}

vec3 cmEnvironmentScale() {
  return vReflectionColor * vReflectionInfos.x * vLightingIntensity.z;
}

vec3 cmEnvironmentIrradiance(vec3 normal) {
  vec3 irradiance = vec3(0.0);
#ifdef USESPHERICALFROMREFLECTIONMAP
  irradiance = computeEnvironmentIrradiance(cmEnvironmentFrame() * normal) * cmEnvironmentScale();
#elif defined(USEIRRADIANCEMAP) && defined(REFLECTIONMAP_3D)
  irradiance = cmIrradianceMap(cmEnvironmentFrame() * normal) * cmEnvironmentScale();
#endif
  return irradiance;
}

// The radiance of a white Lambert surface with this normal, as PBR computes it.
vec3 cmAmbientLight(vec3 normal) {
  return cmEnvironmentIrradiance(normal) + cmSkyMean + cmSkySwing * normal;
}

// The same light reduced to its mean and its strongest direction: bands 0 and 1 of its spherical harmonics
// (Sloan 2008, "Stupid Spherical Harmonics Tricks", extracting a dominant light).
CmAmbient cmAmbient() {
  vec3 mean = cmSkyMean;
  mat3 swing = cmSkySwing;
#if defined(USESPHERICALFROMREFLECTIONMAP) && defined(SPHERICAL_HARMONICS)
  vec3 scale = cmEnvironmentScale();
  mean += vSphericalL00 * scale;
  swing = swing + mat3(vSphericalL11 * scale, vSphericalL1_1 * scale, vSphericalL10 * scale) * cmEnvironmentFrame();
#elif defined(REFLECTION)
  for (int index = 0; index < 3; index++) {
    vec3 axis = vec3(0.0);
    axis[index] = 1.0;
    vec3 ahead = cmEnvironmentIrradiance(axis);
    vec3 behind = cmEnvironmentIrradiance(-axis);
    mean += (ahead + behind) / 6.0;
    swing[index] += 0.5 * (ahead - behind);
  }
#endif
  // Even light has no direction of its own, and reads best from above.
  vec3 gradient = vec3(cmLuminance(swing[0]), cmLuminance(swing[1]), cmLuminance(swing[2]));
  vec3 direction = cmNormalize(gradient + vec3(0.0, 0.002 * cmLuminance(mean), 0.0));
  return CmAmbient(mean, swing * direction, direction);
}
