// Widens the points of ribbons.ts across the view.
#include "../../../src/shading/vertex.glsl"
#include "../../../src/shading/inputs.vertex.glsl"
#include "./varyings.glsl"

extern vec2 uv6 = vertexInputs.uv6;

attribute vec3 groomBefore;
attribute vec3 groomAfter;

vec3 groomCell;

void groom_deform() {
  groomCell = cmVertex.position;
  cmVertex.position = groomCorner.xyz + groomCell * groomSize.xyz;
}

vec3 groomToWorld(vec3 direction) {
  return (cmVertex.world * vec4(direction, 0.0)).xyz;
}

// Two waves that never line up travel down the strands. Neighbours move together, but not quite.
vec3 groomSway(float reach, float seed) {
  float phase = groomView.w + dot(groomCell, vec3(4.0, 1.0, 3.0)) + 0.7 * seed - 2.0 * reach;
  return groomWind * (0.55 + 0.3 * sin(phase) + 0.15 * sin(2.3 * phase + seed)) * (reach * min(reach, 1.0));
}

void groom_displace() {
  // The strand, and the vertex within it. Integers stay exact past 2^24.
  vec2 groomPlace = vec2(float(cmVertexIndex / int(groomLayout.x)), float(cmVertexIndex % int(groomLayout.x)));
  float bytes = floor(uv6.y * 65535.0 + 0.5);
  float high = floor(bytes / 256.0);
  float thickness = (bytes - 256.0 * high) / 255.0;
  float size = floor(high / 8.0);
  float lock = (high - 8.0 * size) / 7.0 - 0.5;
  float point = floor(0.5 * groomPlace.y);
  float side = 2.0 * (groomPlace.y - 2.0 * point) - 1.0;
  float along = (point - 1.0) / (0.5 * groomLayout.x - 3.0);
  float seed = fract(fract(groomPlace.x / 4096.0) * 2531.4671);
  float scale = length(groomToWorld(vec3(0.57735)));
  vec3 position = cmVertex.worldPosition + groomSway(max(along, 0.0) * size * size / 240.25, seed) * (groomCorner.w * scale);

  // The ray of this pass, which may be a light's.
  vec3 inView = (view * vec4(position, 1.0)).xyz;
  float forward = projection[2].z;
#ifdef USE_REVERSE_DEPTHBUFFER
  forward = -forward;
#endif
  vec3 ray = mix(inView, vec3(0.0, 0.0, forward * projection[3].w), projection[3].w);
  ray = cmNormalize(vec3(dot(view[0].xyz, ray), dot(view[1].xyz, ray), dot(view[2].xyz, ray)));
  vec3 direction = cmNormalize(groomToWorld((groomAfter - groomBefore) * groomSize.xyz));
  float pixel = mix(abs(inView.z), 1.0, projection[3].w) / (abs(projection[1].y) * groomView.x) + 1e-20;

  vec4 texel = groomVolumeLod(groomCell, 0.0);
  vec3 inward = groomToWorld(texel.xyz * 2.008 - 1.008) / scale;
  // The inner strands come first. With hair behind them they are solid, since a faint pixel that writes its depth
  // would keep that hair out and let the background show.
  float offCentre = groomPlace.x + 0.5 - groomLayout.y;
  float behind = min(texel.w + dot(inward, ray), 2.5 * texel.w);
  float soft = 1.0 - step(offCentre, 0.0) * clamp(12.0 * behind - 1.0, 0.0, 1.0);

  // A strand thinner than a pixel is drawn wider and fainter, so that it never falls between the samples.
  float kept = clamp((groomLayout.z - abs(offCentre)) / groomLayout.w, 0.0, 1.0);
  float width = groomSize.w * scale * thickness * kept / pixel;
  float drawn = max(width, groomView.y * mix(kept, 1.0, soft));
  float blur = groomView.z * soft;
  float halfWidth = 0.5 * (drawn + blur);
  cmVertex.worldPosition = position + cmNormalize(cross(direction, ray)) * (side * halfWidth * pixel * sign(thickness));

  vGroomStrand = vec4(direction, along);
  // What the cells are too coarse to show: roots lie deeper than tips, and some locks and strands deeper than others.
  float scatter = fract(37.0 * seed) - 0.5;
  vGroomHidden = vec4(inward, texel.w + groomDepth.y * (0.7 - along) + 0.22 * lock + 0.3 * scatter);
  vGroomRibbon = vec4(side, blur / max(halfWidth, 1e-20), mix(1.0, width / max(drawn, 1e-20), soft), seed);
#if defined(HAIR) && defined(SHADOWS)
  // The volume shades hair by hair, softly. The shadow map is read farther out, where mostly other things shade it.
  // Each strand reads it at its own distance, which frays the shadow's edge.
  cmShadowStep += inward * ((3.0 * scatter - 2.5) * groomDepth.z * scale / (length(inward) + 0.1));
#endif
}
