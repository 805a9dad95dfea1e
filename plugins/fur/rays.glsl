// Sets up a pixel's ray through the strands: on a fin, or on the hull.
#include "./march.glsl"

// An included file is also part of the shader of the skin, whose vertices write none of these.
#ifdef FUR
varying vec4 vFurRoot;
varying vec4 vFurNormal;
varying vec4 vFurLean;
varying vec4 vFurMask;

// The triangle under the pixel. Derivatives tie the noise to it exactly, however skinning has stretched it.
struct FurFace {
  float facing; // The cosine between its normal and the eye.
  vec3 x; // The gradients of the pixel's coordinates along the triangle.
  vec3 y;
  vec3 rootDx;
  vec3 rootDy;
  float pixel; // In world units.
};

// The lean that the vertices are too far apart to hold: locks, and the flow map.
vec3 furLocalLean;
// From the root of a strand that is met low down to that of one met at its tip, along the skin.
vec3 furRootDrift;

FurFace furFace(vec3 toEye) {
  vec3 dx = dFdx(cmSurface.position);
  float pixel = length(dx - toEye * dot(dx, toEye));
  // In pixels, so that nothing underflows on a small model.
  float inversePixel = 1.0 / pixel;
  dx *= inversePixel;
  vec3 dy = dFdy(cmSurface.position) * inversePixel;
  vec3 area = cross(dx, dy);
  float inverseArea = inversesqrt(dot(area, area));
  vec3 scaled = area * (inverseArea * inverseArea * inversePixel);
  return FurFace(abs(dot(area, toEye)) * inverseArea, cross(dy, scaled), cross(scaled, dx), dFdx(vFurRoot.xyz), dFdy(vFurRoot.xyz), pixel);
}

// The optical depth of a whole strand, end on. Hard strands are opaque at once.
float furOpacity() {
  return 8.0 + 200.0 * (1.0 - furSoftness) * (1.0 - furSoftness);
}

// A fin shows two rows of strands from the side, leaning across each other. Its `way` is from one row to the other.
FurRay furFinRay(FurFace face, float mask) {
  // The root changes only along the edge that the fin stands on.
  vec3 axis = furAxis(face.rootDx + face.rootDy * (dot(face.rootDx, face.rootDy) < 0.0 ? -1.0 : 1.0));
  float pixel = sqrt(dot(face.rootDx, face.rootDx) + dot(face.rootDy, face.rootDy));
  float height = vFurRoot.w;
  float sway = height * height * furMessiness * min(vFurLean.w * pixel / face.pixel, 16.0);
  float along = dot(axis, vFurRoot.xyz);
  // Neighbouring fins take other rows.
  float row = floor(dot(cross(axis, vFurRoot.xyz), vec3(0.08, 0.21, 0.12))) * 7.0;
  float lock = furWave(vec3(0.06 * along + 0.1 * row)).x;
  vec2 start = vec2(along + sway * (0.6 * lock - 0.3), row);
  return FurRay(start, vec2(0.6 * sway, 2.5), vec3(height / mask, 0.0, 0.0), (0.25 + 0.5 * vFurMask.y) * furOpacity(), pixel, 2.0, 0.0);
}

// Through the hull at 0.45 of the coat's depth. Above 0.85 there are only stray tips, and below 0.05 the undercoat.
FurRay furHullRay(FurFace face, float mask, vec3 normal) {
  vec3 swirl = furSwirl(vFurRoot.xyz);
  vec3 restNormal = cross(face.rootDx, face.rootDy);
  // The swirl makes the borders between charts wander, which hides them.
  vec3 axis = furAxis(restNormal + swirl * (0.2 * dot(restNormal, furSkew)));
  vec3 chartU = cmNormalize(cross(axis, furSkew));
  vec3 chartV = cross(axis, chartU);
  vec3 u = face.x * dot(chartU, face.rootDx) + face.y * dot(chartU, face.rootDy);
  vec3 v = face.x * dot(chartV, face.rootDx) + face.y * dot(chartV, face.rootDy);
  float strandsPerUnit = sqrt(0.5 * (dot(u, u) + dot(v, v)));
  furLocalLean += (u * dot(chartU, swirl) + v * dot(chartV, swirl)) * (furMessiness / strandsPerUnit);

  vec3 toEye = cmSurface.toEye;
  float depth = vFurLean.w * mask;
  float smoothFacing = dot(normal, toEye);
  // On a coarse mesh the smooth normal turns away long before the face does.
  float facing = max(smoothFacing, vFurMask.y * (0.25 + 0.5 * face.facing));
  vec2 t = furCrossings(facing, vFurNormal.w, 0.4 * depth, 0.4 * depth);
  float travel = t.x - t.y;
  float curve = 0.5 / (vFurNormal.w * depth);
  vec3 height = vec3(0.85, -travel * (facing / depth + 2.0 * curve * t.x), curve * travel * travel);

  vec3 across = toEye - normal * smoothFacing;
  vec3 lean = (vFurLean.xyz + furLocalLean) * depth;
  furRootDrift = across * (depth / max(facing, 0.7)) - lean;
  vec3 entry = across * t.x - lean * 0.4;
  vec3 way = -across * travel - lean * (height.y + height.z);
  vec2 start = vec2(dot(chartU, vFurRoot.xyz) + dot(u, entry), dot(chartV, vFurRoot.xyz) + dot(v, entry));
  float steps = max(0.8 * furShellCount, 1.0);
#ifdef FUR_REDUCES_WITH_DISTANCE
  steps = clamp(2.0 * depth / face.pixel, min(steps, 8.0), steps);
#endif
  // The hull keeps its height where a texture shortens the fur.
  float clearance = max(0.45 * vFurLean.w - 0.5 * facing * facing * vFurNormal.w, 0.0) / depth;
  return FurRay(start, vec2(dot(u, way), dot(v, way)), height, furOpacity(), face.pixel * strandsPerUnit, steps, clearance);
}
#endif
