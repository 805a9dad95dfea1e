#include "../../src/shading/keyLight.glsl"
#include "./formulas.glsl"
#include "./parameters.ts"

CmKeyLight matcapKey;

void matcap_surface() {
  matcapKey = cmNoKeyLight();
}

void matcap_light() {
  matcapKey = cmAddKeyLight(matcapKey, cmLight);
}

vec4 matcapPicture(vec3 toLight) {
  vec3 up = vec3(view[0].y, view[1].y, view[2].y);
  vec3 cameraAxis = vec3(view[0].z, view[1].z, view[2].z);
#if defined(MATCAP_UP_WORLD)
  up = matcapScreenUp(vec3(0.0, 1.0, 0.0), cameraAxis, up);
#elif defined(MATCAP_UP_LIGHT)
  up = matcapScreenUp(toLight, cameraAxis, up);
#endif
  float handedness = -1.0;
#ifdef CM_RIGHT_HANDED
  handedness = 1.0;
#endif
  vec3 normal = cmNormalize(mix(cmSurface.geometricNormal, cmSurface.normal, matcapNormalStrength));
  vec2 at = matcapCoordinate(normal, cmSurface.toEye, up, handedness);
  return matcapTextureAt(vec2(at.x, mix(at.y, 1.0 - at.y, matcapIsTopFirst)));
}

void matcap_finish() {
  CmKeyLight key = cmResolveKeyLight(matcapKey);
  vec4 picture = matcapPicture(key.direction);
  vec3 color = picture.rgb * matcapColor;
  float amount = picture.a * matcapIntensity * matcapMaskTexture().r;
#if defined(MATCAP_BLEND_MODE_MULTIPLY)
  color *= cmShading.color;
#elif !defined(UNLIT)
  color *= mix(vec3(1.0), key.color, matcapLightInfluence);
#endif
#ifdef MATCAP_BLEND_MODE_ADD
  cmShading.color += color * amount;
#else
  cmShading.color = mix(cmShading.color, color, min(amount, 1.0));
#endif
}
