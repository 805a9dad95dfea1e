// Widens the points of ribbons.ts across the view.
#include "../../../src/shading/vertex.glsl"
#include "../../../src/shading/inputs.vertex.glsl"
#include "../../../src/shading/vertexTable.vertex.glsl"
#include "../../hair/bend.vertex.glsl"
#include "./varyings.glsl"

attribute vec4 groomBefore;
attribute vec4 groomAfter; // Its last number holds the two bytes of the point between.

struct GroomPoint {
  vec3 cell; // In the volume's box, from 0 to 1.
  float strand; // Its place in the buffer.
  float side; // -1 or 1, across the ribbon.
  float along; // 0 at the root, 1 at the tip.
  float thickness; // From 0 to 1.
  float reach; // The strand's length, in mean lengths.
  float tone; // From -0.5 to 0.5, shared by a lock.
  float seed; // From 0 to 1, by strand.
};

GroomPoint groomPoint;

void groom_deform() {
  // Integers stay exact past 2^24.
  int strand = cmVertexIndex / int(groomLayout.x);
  float vertex = float(cmVertexIndex - strand * int(groomLayout.x));
  float point = floor(0.5 * vertex);
  groomPoint.cell = cmVertex.position;
  groomPoint.strand = float(strand);
  groomPoint.side = 2.0 * (vertex - 2.0 * point) - 1.0;
  // A strand has a spare point at each end, so three segments fewer than points.
  groomPoint.along = (point - 1.0) / (0.5 * groomLayout.x - 3.0);
  // The factor is 4096 over the golden ratio, which spreads neighbours evenly. Wrapping first keeps the fraction's digits.
  groomPoint.seed = fract(fract(groomPoint.strand / 4096.0) * 2531.4671);

  // The inverse of describePoints: eight bits of thickness, three of tone, and five for the root of up to four lengths.
  float bytes = floor(groomAfter.w * 65535.0 + 0.5);
  float high = floor(bytes / 256.0);
  float size = floor(high / 8.0);
  groomPoint.thickness = (bytes - 256.0 * high) / 255.0;
  groomPoint.tone = (high - 8.0 * size) / 7.0 - 0.5;
  groomPoint.reach = size * size * (4.0 / (31.0 * 31.0));

  hairTangent = cmNormalize((groomAfter.xyz - groomBefore.xyz) * groomSize.xyz);
  cmVertex.position = groomCorner.xyz + groomPoint.cell * groomSize.xyz;
#ifdef GROOM_ROOT_SHIFTS
  cmVertex.position += groomRootShiftsLod(cmTablePlace(groomRootShiftsShape, strand, 0), 0.0).xyz;
#endif
}

vec3 groomToWorld(vec3 direction) {
  return (cmVertex.world * vec4(direction, 0.0)).xyz;
}

// How far the wind carries a point, in mean lengths. The numbers were chosen by eye.
vec3 groomSway() {
  float reach = max(groomPoint.along, 0.0) * groomPoint.reach;
  // In radians: under one wave across the head, a lag that makes it travel down the strands, and a little by strand.
  float phase = groomView.w + dot(groomPoint.cell, vec3(4.0, 1.0, 3.0)) - 2.0 * reach + 0.7 * groomPoint.seed;
  // A steady push and two waves that never line up (see gusts.ts). They add up to between 0.1 and 1.
  float gust = 0.55 + 0.3 * sin(phase) + 0.15 * sin(2.3 * phase + groomPoint.seed);
  // A strand bends like a beam, by the square of the distance from its root, and hangs straight beyond one length.
  return groomWind * gust * (reach * min(reach, 1.0));
}

// The unit ray of this pass, which may be a light's, through a point in its view space.
vec3 groomRay(vec3 inView) {
  float forward = projection[2].z;
#ifdef USE_REVERSE_DEPTHBUFFER
  forward = -forward;
#endif
  // The projection's last number is 1 if it is orthographic, and else 0.
  vec3 ray = mix(inView, vec3(0.0, 0.0, forward * projection[3].w), projection[3].w);
  return cmNormalize(vec3(dot(view[0].xyz, ray), dot(view[1].xyz, ray), dot(view[2].xyz, ray)));
}

// 1 for a strand with faint edges, 0 for a solid one. The inner strands, before the middle, come first. With hair behind
// them they are solid, since a faint pixel that writes its depth would keep that hair out and let the background show.
float groomSoftness(float offCentre, float hidden, float hiddenAlongRay) {
  // A fit of the first order overshoots at the hair's rim, where little is hidden from any side.
  float behind = min(hiddenAlongRay, 2.5 * hidden);
  // From 1/12 to 1/6 hidden, which is a fifth to two fifths of a fibre: see groomFibres.
  return 1.0 - step(offCentre, 0.0) * clamp(12.0 * behind - 1.0, 0.0, 1.0);
}

void groom_displace() {
  // The length of a unit diagonal, whose parts are 1 / sqrt(3).
  float scale = length(groomToWorld(vec3(0.57735)));
  vec3 position = cmVertex.worldPosition + groomSway() * (groomCorner.w * scale);
  vec3 inView = (view * vec4(position, 1.0)).xyz;
  vec3 ray = groomRay(inView);
  vec3 direction = cmNormalize(groomToWorld(hairTurned(hairTangent)));
  // The world size of a pixel here. As below, 1e-20 only prevents a division by zero.
  float pixel = mix(abs(inView.z), 1.0, projection[3].w) / (abs(projection[1].y) * groomView.x) + 1e-20;

  // The texel's bytes hold 128 + 127 x.
  vec4 texel = groomVolumeLod(groomPoint.cell, 0.0);
  vec3 inward = groomToWorld(hairTurned(texel.xyz * (255.0 / 127.0) - 128.0 / 127.0)) / scale;
  float offCentre = groomPoint.strand + 0.5 - groomLayout.y;
  float soft = groomSoftness(offCentre, texel.w, texel.w + dot(inward, ray));

  // A strand thinner than a pixel is drawn wider and fainter, so that it never falls between the samples.
  float kept = clamp((groomLayout.z - abs(offCentre)) / groomLayout.w, 0.0, 1.0);
  float width = groomSize.w * scale * groomPoint.thickness * kept / pixel;
  float drawn = max(width, groomView.y * mix(kept, 1.0, soft));
  float blur = groomView.z * soft;
  float halfWidth = 0.5 * (drawn + blur);
  float offset = groomPoint.side * halfWidth * pixel * sign(groomPoint.thickness);
  cmVertex.worldPosition = position + cmNormalize(cross(direction, ray)) * offset;

  vGroomStrand = vec4(direction, groomPoint.along);
  // A second random number, from -0.5 to 0.5, out of the seed's lower digits.
  float scatter = fract(37.0 * groomPoint.seed) - 0.5;
  // What the cells are too coarse to show, in amounts chosen by eye: all but the outer 30% of a strand lies deeper than
  // they say, and some locks and strands lie deeper than others.
  float unresolved = groomDepth.y * (0.7 - groomPoint.along) + 0.22 * groomPoint.tone + 0.3 * scatter;
  vGroomHidden = vec4(inward, texel.w + unresolved);
  float opacity = mix(1.0, width / max(drawn, 1e-20), soft);
  vGroomRibbon = vec4(groomPoint.side, blur / max(halfWidth, 1e-20), opacity, groomPoint.seed);
#if defined(HAIR) && defined(SHADOWS)
  // The volume shades hair by hair, softly. The shadow map is read farther out, where mostly other things shade it.
  // Each strand reads it at its own distance, of one to four cells, which frays the shadow's edge. The 0.1 shortens the
  // step where the way out is unclear.
  cmShadowStep += inward * ((3.0 * scatter - 2.5) * groomDepth.z * scale / (length(inward) + 0.1));
#endif
}
