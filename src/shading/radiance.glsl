// For plugins that ask for the input `radiance`.
#include "./ambient.glsl"

extern vec4 cmRadianceTexel(vec3 direction, float level);

// Environment and hemispheric light from one direction, blurred as for a GGX lobe of this slope. From `compose` on.
vec3 cmAmbientRadiance(vec3 direction, float slope) {
  vec3 radiance = vec3(0.0);
#ifdef REFLECTIONMAP_3D
  vec3 infos = vReflectionMicrosurfaceInfos;
  vec4 texel = cmRadianceTexel(cmEnvironmentFrame() * direction, log2(infos.x * slope) * infos.y + infos.z);
  radiance = texel.rgb;
#ifdef RGBDREFLECTION
  radiance = fromRGBD(texel);
#endif
#ifdef GAMMAREFLECTION
  radiance = toLinearSpace(radiance);
#endif
  radiance *= cmEnvironmentScale();
#else
  radiance = cmEnvironmentIrradiance(direction);
#endif
  return radiance + cmSkyMean + cmSkySwing * direction;
}
