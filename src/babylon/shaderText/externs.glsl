// What Babylon's PBR shaders provide, with its name in WGSL where that differs.

extern float PI;

extern mat4 view = scene.view;
extern mat4 projection = scene.projection;
extern mat4 viewProjection = scene.viewProjection;
extern vec4 vEyePosition = scene.vEyePosition;

extern mat4 reflectionMatrix = uniforms.reflectionMatrix;
extern vec3 vReflectionColor = uniforms.vReflectionColor;
extern vec2 vReflectionInfos = uniforms.vReflectionInfos;
extern vec3 vReflectionMicrosurfaceInfos = uniforms.vReflectionMicrosurfaceInfos;
extern vec4 vLightingIntensity = uniforms.vLightingIntensity;
extern vec3 vSphericalL00 = uniforms.vSphericalL00;
extern vec3 vSphericalL11 = uniforms.vSphericalL11;
extern vec3 vSphericalL1_1 = uniforms.vSphericalL1_1;
extern vec3 vSphericalL10 = uniforms.vSphericalL10;

extern vec3 computeEnvironmentIrradiance(vec3 direction);
extern vec3 fromRGBD(vec4 texel);
extern vec3 toLinearSpace(vec3 color) = toLinearSpaceVec3;
extern vec3 toGammaSpace(vec3 color) = toGammaSpaceVec3;
