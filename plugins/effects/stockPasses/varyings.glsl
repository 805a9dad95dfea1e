varying vec3 vEffectsWorld;
varying vec2 vEffectsUv;
