// Moves each vertex as its three guides have moved. All is in the mesh's rest space, so that bones and instances apply.
#include "../../src/shading/vertex.glsl"
#include "../../src/shading/inputs.vertex.glsl"
#include "../../src/shading/previousShift.vertex.glsl"
#include "../../src/shading/vertexTable.vertex.glsl"
#include "../hair/bend.vertex.glsl"
#include "./parameters.ts"

vec3 hairMotionBend; // The change of the shift along the hair, which is the change of its tangent.

// Adds one guide's share. `link` is as bindings.ts describes.
void hairMotionFollow(float link, float along, float weight) {
  float guide = floor(link);
  float segments = hairMotionGuidesShape.z - 1.0;
  float place = 2.0 * (link - guide) * along * segments;
  // Hair that is longer than its guide carries on along the last segment.
  float point = min(floor(place), segments - 1.0);
  vec2 inner = cmTablePlace(hairMotionGuidesShape, int(guide), int(point));
  vec2 outer = cmTablePlace(hairMotionGuidesShape, int(guide), int(point) + 1);
  vec3 start = hairMotionGuidesLod(inner, 0.0).xyz;
  vec4 end = hairMotionGuidesLod(outer, 0.0);
  vec3 shift = mix(start, end.xyz, place - point);
  hairShift += shift * weight;
  hairMotionBend += (end.xyz - start) * (end.w * weight);
#ifdef HAIR_MOTION_PREVIOUS_GUIDES
  vec3 before = mix(hairMotionPreviousGuidesLod(inner, 0.0).xyz, hairMotionPreviousGuidesLod(outer, 0.0).xyz, place - point);
  cmPreviousShift += (before - shift) * weight;
#endif
}

// From the nearest point of a capsule's axis to a point, and the radius there.
vec4 hairMotionFromAxis(vec3 point, vec4 start, vec4 way) {
  float t = clamp(dot(point - start.xyz, way.xyz) / max(dot(way.xyz, way.xyz), 1e-30), 0.0, 1.0);
  return vec4(point - start.xyz - t * way.xyz, start.w + t * way.w);
}

// A blend of guides can enter a collider that each of them avoids. Hair that was groomed inside may stay as deep.
void hairMotionPushOut(vec4 start, vec4 way) {
  vec4 rest = hairMotionFromAxis(cmVertex.position, start, way);
  vec4 moved = hairMotionFromAxis(cmVertex.position + hairShift, start, way);
  float depth = moved.w + min(length(rest.xyz) - rest.w, 0.0) - length(moved.xyz);
  hairShift += cmNormalize(moved.xyz) * max(depth, 0.0);
}

void hairMotion_deform() {
  if (hairMotionState.y > 0.0) {
    int entry = cmVertexIndex;
    float along = 1.0;
#ifdef HAIR_MOTION_IS_STRANDS
    // Two vertices a point, and a spare point at each end.
    entry = cmVertexIndex / int(hairMotionState.x);
    float point = floor(0.5 * float(cmVertexIndex - entry * int(hairMotionState.x)));
    along = clamp((point - 1.0) / (0.5 * hairMotionState.x - 3.0), 0.0, 1.0);
#else
    hairTangent = hairMotionBindingsLod(cmTablePlace(hairMotionBindingsShape, entry, 1), 0.0).xyz;
#endif
    vec4 binding = hairMotionBindingsLod(cmTablePlace(hairMotionBindingsShape, entry, 0), 0.0);
    float high = floor(binding.w / 4096.0);
    vec2 weights = vec2(high, binding.w - 4096.0 * high) / 4095.0;
    hairMotionBend = vec3(0.0);
    hairMotionFollow(binding.x, along, 1.0 - weights.x - weights.y);
    hairMotionFollow(binding.y, along, weights.x);
    hairMotionFollow(binding.z, along, weights.y);
    hairMotionPushOut(hairMotionCapsules[0], hairMotionCapsules[1]);
    hairMotionPushOut(hairMotionCapsules[2], hairMotionCapsules[3]);

    // The shortest rotation between two unit vectors, from the one halfway between them.
    vec3 halfway = cmNormalize(hairTangent + cmNormalize(hairTangent + hairMotionBend));
    hairTurn = vec4(cross(hairTangent, halfway), dot(hairTangent, halfway));
    cmVertex.position += hairShift;
    cmVertex.normal = hairTurned(cmVertex.normal);
  }
}
