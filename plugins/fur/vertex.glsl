// Raises fins on the edges near the silhouette (Lengyel et al. 2001, "Real-Time Fur over Arbitrary Surfaces"). The
// surface becomes one hull inside the coat, whose pixels sample the shells above and below them.
#include "../../src/shading/vertex.glsl"
#include "../../src/shading/inputs.vertex.glsl"
#include "../../src/shading/vertexTable.vertex.glsl"
#include "./eye.glsl"
#include "./parameters.ts"

varying vec4 vFurRoot; // The root's rest position in strand spacings, and the height from 0 to 1.
varying vec4 vFurNormal; // The smooth normal, and the radius of curvature.
varying vec4 vFurLean; // The tip's sideways offset over the coat's depth, and that depth.
varying vec4 vFurMask; // The length that vertex alpha leaves; the mesh's coarseness; `inward`; the way to a seam.

float furVertexCount() {
  return furDraw.x;
}

// Two waves that never line up, travelling downwind, about ten strand lengths long.
float furGust(float strandLength) {
  float phase = furComb.w - dot(cmVertex.worldPosition, cmNormalize(furWind)) * 0.5 / strandLength;
  return 1.0 + 0.45 * sin(phase) + 0.25 * sin(2.3 * phase + dot(cmRestPosition, furScale.xyz) * 0.03);
}

// Where its bones had this vertex a moment ago, relative to it, in the mesh's space.
vec3 furBoneTrail() {
  vec3 trail = vec3(0.0);
#ifdef FUR_BONE_TRAILS
  vec4 position = vec4(cmVertex.position, 1.0);
  for (int bone = 0; bone < 4; bone++) {
    for (int axis = 0; axis < 4; axis++) {
      vec2 place = cmTablePlace(furBoneTrailsShape, int(cmBones[bone]), axis);
      trail += furBoneTrailsLod(place, 0.0).xyz * (position[axis] * cmBoneWeights[bone]);
    }
  }
#endif
  return trail;
}

vec3 furPull(float strandLength) {
  vec3 comb = cmNormalize((cmVertex.world * vec4(furComb.xyz, 0.0)).xyz) * length(furComb.xyz);
  vec3 trail = (furTrail * vec4(cmVertex.worldPosition, 1.0)).xyz + (cmMeshWorld * vec4(furBoneTrail(), 0.0)).xyz;
  trail *= furInertia / strandLength;
  // However fast the mesh moves, strands can do no more than lie down.
  trail *= inversesqrt(1.0 + 0.25 * dot(trail, trail));
  return cmNormalize(furGravityDirection) * furGravityStrength + comb + furWind * furGust(strandLength) + trail;
}

// The share of their length that strands keep near eyes and noses: too little to hang over them.
float furClearance(float restLength) {
  float share = 1.0;
  for (int index = 0; index < 4; index++) {
    vec4 ball = furClearings[index];
    float gap = distance(cmRestPosition, ball.xyz) - ball.w;
    share = min(share, max(0.35 * gap / restLength, 0.1) + step(ball.w, 0.0));
  }
  return share;
}

void fur_displace() {
  // See shape.ts.
  int vertex = cmVertexIndex % int(furVertexCount());
  vec4 smoothed = furShapesLod(cmTablePlace(furShapesShape, vertex, 0), 0.0);
  vec4 shape = furShapesLod(cmTablePlace(furShapesShape, vertex, 1), 0.0);
  vec3 normal = cmWorldNormal(smoothed.xyz + (cmVertex.normal - cmRestNormal) * smoothed.w);
  float scale = (length(cmVertex.world[0].xyz) + length(cmVertex.world[1].xyz) + length(cmVertex.world[2].xyz)) / 3.0;
  float radius = shape.x * scale;
  float strandLength = furScale.w * scale;
#ifdef FUR_LENGTH
  strandLength = furLength;
#else
  strandLength *= clamp(0.7 * shape.y * scale / strandLength, 0.3, 1.0);
#endif

  vec3 pull = furPull(furScale.w * scale);
  // A pull toward the skin flattens strands, and one away from it straightens them.
  float outward = dot(pull, normal);
  vec3 lean = (pull - normal * outward) / clamp(1.0 + 0.5 * outward, 0.5, 2.0);
  float mask = furClearance(strandLength / scale);
#ifdef FUR_LENGTH_FROM_VERTEX_ALPHA
  mask *= clamp(cmVertex.color.a, 0.0, 1.0);
#endif
  // A leaning strand keeps its length. One that is pulled straight at the skin buckles.
  float pressure = min(outward, 0.0);
  float depth = max(mask, 0.01) * strandLength * inversesqrt(1.0 + dot(lean, lean) + 0.5 * pressure * pressure);
  // A vertex can lie on the silhouette only if its normal is within its spread of being edge-on. Fins fade out between
  // 0 and 1 from there, and sink just after, so that the others cost no pixels.
  vec3 toEye = furToEye(cmVertex.worldPosition);
  float spread = shape.z;
  float inward = (abs(dot(normal, toEye)) - 0.9 * spread) / (min(0.8 * spread, 0.12) + 0.01);
  float coarseness = smoothstep(0.1, 0.35, spread);
  float copy = float(cmVertexIndex / int(furVertexCount()));
  float top = copy * clamp(4.0 - 3.0 * inward, 0.0, 0.95);
#ifdef FUR_PASS_HULL
  // The hull lies where the eye mostly meets the strands. On a coarse mesh its own corners would show there, so it sinks.
  top = mix(0.45, 0.12, coarseness);
#endif
  vec3 position = cmVertex.worldPosition + (normal + lean) * top * depth;

  vFurRoot = vec4(cmRestPosition * furScale.xyz, top);
  vFurNormal = vec4(normal, radius);
  vFurLean = vec4(lean, depth);
  // Strands that are not several times as long as they are apart count as cropped, and at last leave the bare skin.
  float share = mask * min(0.25 * strandLength * length(furScale.xyz) * 0.57735 / scale, 1.0);
  vFurMask = vec4(share, coarseness, inward, shape.w * scale);
  // Shadows are looked up above the coat. Lower down, the fins that cast them would show as the cards that they are.
  cmShadowStep += normal * (0.9 - top) * depth;
#ifdef FUR_PASS_HULL
  // Where a pose folds a coarse mesh, its normals may lead the hull off the skin or into it. So away from the
  // silhouette the hull rises toward the eye instead, and covers just what the skin does.
  vec3 turned = (toEye - normal - lean) * (coarseness * smoothstep(0.35, 0.6, abs(dot(normal, toEye))) * top * depth);
  position += turned;
  cmShadowStep -= turned;
#endif
#ifdef FUR_PASS_FINS
  // In front of the hull's rim, whose edge they soften.
  position += toEye * depth;
  cmShadowStep -= toEye * depth;
#endif

#if defined(FUR_PASS_INK) && defined(FUR_OUTLINE_WIDTH)
  float pixel = 2.0 * abs((viewProjection * vec4(position, 1.0)).w / projection[1].y) / furDraw.w;
  position += normal * pixel * furOutlineWidth * top * 1.3;
  // Behind the coat, so that the ink shows only around it.
  position -= furToEye(position) * 3.0 * (strandLength + pixel * furOutlineWidth);
#endif
#ifdef FUR_PASS_SHADOW
  // A normal bias shrinks the skin's shadow, and the feet of the fins must reach down to it.
  position -= normal * (1.0 - copy) * (1.5 * furShadowNormalBias + 0.1 * depth);
  // A cascade's near plane may lie behind the caster, which is then flattened onto it.
  float depthRange = 1.0 / projection[2].z;
  float nearZ = min(depthRange * (furShadowNear - projection[3].z), depthRange * (1.0 - projection[3].z)) + 1e-4 * abs(depthRange);
  position -= toEye * projection[3].w * max(nearZ - (view * vec4(position, 1.0)).z, 0.0);
#endif
  cmVertex.worldPosition = position;
}
