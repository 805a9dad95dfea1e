// One quad for each edge AB, whose faces end in the apexes C and D (McGuire and Hughes 2004, "Hardware-Determined
// Feature Edges"). The material's vertex shader runs on all four points, so each is deformed as the surface is.
#include "../width.vertex.glsl"
#include "../varyings.glsl"

#ifdef OUTLINE_PASS_RIBBONS
struct OutlinePoint {
  vec3 world;
  vec3 noise;
  float pixels;
};

// The points so far. The last two are the edge's ends, this vertex's own last.
vec3 outlineApexC;
vec3 outlineApexD;
OutlinePoint outlineOtherEnd;
OutlinePoint outlineOwnEnd;

vec4 outlineTraits;
bool outlineIsBorder;
// Which corner of the quad this is: at A (0) or B (1), and on the right (-1) or left (1).
vec2 outlineCorner;
float outlineRun;
float outlineRecord;
vec4 outlinePosition;
vec3 outlineShift;

vec4 outlineTexel(float index) {
  float row = floor(index / outlineEdgeLayout.x);
  return outlineEdgesLod((vec2(index - row * outlineEdgeLayout.x, row) + 0.5) / outlineEdgeLayout.xy, 0.0);
}

float outlineRecordAt(float number) {
  return outlineEdgeLayout.z + number * outlineEdgeLayout.w;
}

float outlineSelect(float id, float run) {
  float edge = floor(0.25 * id);
  float corner = id - 4.0 * edge;
  outlineCorner = vec2(mod(corner, 2.0), 2.0 * floor(0.5 * corner) - 1.0);
  outlineRun = run;
  outlineTraits = outlineTexel(2.0 * edge + 1.0);
  vec4 points = outlineTexel(2.0 * edge);
  outlineIsBorder = points.z == points.w;
  vec4 order = vec4(points.zw, mix(points.yx, points.xy, vec2(outlineCorner.x)));
  outlineRecord = outlineRecordAt(dot(order, vec4(equal(vec4(run), vec4(0.0, 1.0, 2.0, 3.0)))));
  outlinePosition = outlineTexel(outlineRecord);
  outlineShift = vec3(0.0);
  // An apex in a neighbouring mesh is not in this mesh's morph targets, so it is stored as a step from A.
  if (outlinePosition.w < 0.0) {
    outlineShift = outlinePosition.xyz;
    outlinePosition = outlineTexel(outlineRecordAt(points.x));
  }
  return outlinePosition.w;
}

vec4 outlineAttribute(float index) {
  if (index < 0.5) {
    return outlinePosition;
  }
  float slot = dot(outlineSlotsLow, vec4(equal(vec4(index), vec4(1.0, 2.0, 3.0, 4.0)))) + dot(outlineSlotsHigh, vec4(equal(vec4(index), vec4(5.0, 6.0, 7.0, 8.0))));
  return outlineTexel(outlineRecord + slot);
}

// How steeply a face rises toward the viewer in a direction across the screen. The limit keeps a face seen edge-on
// from lifting its lines through whatever covers it.
float outlineRise(vec3 normal, vec3 across, vec3 toEye) {
  float facing = dot(normal, toEye);
  return clamp(-dot(normal, across) * sign(facing) / max(abs(facing), 1e-6), 0.0, 3.0);
}

void outlineBuildQuad(OutlinePoint a, OutlinePoint b) {
  vec3 toEye = cmViewDirection(a.world);
  vec3 normalC = cmNormalize(cross(b.world - a.world, outlineApexC - a.world));
  vec3 normalD = cmNormalize(cross(outlineApexD - a.world, b.world - a.world));
  if (outlineIsBorder) {
    normalD = normalC;
  }
  vec2 facing = vec2(dot(normalC, toEye), dot(normalD, toEye));
  // The margin settles faces that are exactly edge-on, as on a box seen squarely.
  bool isSilhouette = !outlineIsBorder && (facing.x * facing.y < 0.0 || min(abs(facing.x), abs(facing.y)) < 1e-4);
  float bend = dot(normalC, normalD);

  float weight = outlineTraits.x;
#ifdef OUTLINE_CREASE_ANGLE
  // The pose decides, by the margin and curve of selectEdges.ts.
  if (weight < 0.0) {
    weight = clamp((acos(clamp(bend, -1.0, 1.0)) - max(outlineCreaseAngle, 0.026) + 0.013) / -weight, 0.0, 1.0);
    weight *= weight;
  }
#endif
  float front = outlineFrontSign * outlineTraits.w * sign(dot(cmVertex.world[0].xyz, cross(cmVertex.world[1].xyz, cmVertex.world[2].xyz)));
#ifdef OUTLINE_METHOD_EDGES
  // A concave silhouette lies inside the surface, and would show only as a blot.
  weight = max(weight, float(isSilhouette && front * dot(normalC, cmNormalize(outlineApexD - a.world)) < 1e-3));
#endif
  vec2 depths = vec2(outlineDepthOf(a.world), outlineDepthOf(b.world));
  float nearest = 1e-3 * max(depths.x, depths.y);
  if (weight <= 0.0 || max(front * facing.x, front * facing.y) < -1e-4 || nearest <= 0.0) {
    // All four corners at one point draw nothing.
    cmVertex.worldPosition = outlineApexC;
    return;
  }

  // An end behind the camera has no place on screen, so the edge is cut short of it.
  vec2 cut = max(nearest - depths, 0.0) / max(abs(depths.x - depths.y), 1e-20);
  vec3 start = mix(a.world, b.world, cut.x);
  vec3 end = mix(b.world, a.world, cut.y);
  vec2 pixel = vec2(outlinePixelAt(max(depths.x, nearest)), outlinePixelAt(max(depths.y, nearest)));
  vec2 span = (view * vec4(end, 1.0)).xy / pixel.y - (view * vec4(start, 1.0)).xy / pixel.x;
  span += vec2(1e-3, 0.0) * step(dot(span, span), 1e-8);
  vec2 along = normalize(span);
  vec2 left = vec2(-along.y, along.x);
  vec3 screenX = vec3(view[0].x, view[1].x, view[2].x);
  vec3 screenY = vec3(view[0].y, view[1].y, view[2].y);
  vec3 leftward = screenX * left.x + screenY * left.y;
  vec3 edgePlane = cross(b.world - a.world, toEye);
  float sideOfC = -sign(dot(edgePlane, leftward)) * sign(facing.x - facing.y * float(isSilhouette));

  // A silhouette's ink lies wholly outside, like the hull's: the surface would hide an inner half unevenly.
  float outside = -sideOfC * float(isSilhouette);
  vec2 radii = vec2(a.pixels, b.pixels) * weight * mix(0.5 * outlineInnerWidth, 1.0, abs(outside));
  float reach = max(radii.x, radii.y);
#ifdef OUTLINE_WIDTH_VARIATION
  reach *= 1.0 + outlineWidthVariation;
#endif
#ifdef OUTLINE_WOBBLE
  reach += 1.42 * outlineWobble;
#endif
  reach += 1.0;
  float side = outlineCorner.y;
  float sideways = mix(reach, 1.0, step(side * outside, -0.5));
  vec2 offset = along * reach * (2.0 * outlineCorner.x - 1.0) + left * sideways * side;

  // Each side is lifted just clear of the face under it, which beyond a hard silhouette may be a floor. A smooth
  // silhouette has no face under it, and stays low so that thin layers still hide it.
  float rise = 0.5 + outlineRise(mix(normalD, normalC, step(0.0, side * sideOfC)), leftward * side, toEye);
  float isHard = step(abs(bend), 0.5);
  rise = mix(rise, 2.0 * isHard * step(0.5, side * outside), abs(outside));
  vec3 point = mix(start, end, outlineCorner.x);
  float size = mix(pixel.x, pixel.y, outlineCorner.x);
  // The caps stretch the quad, which would otherwise sink below an edge that runs toward the viewer.
  float sag = max(dot(end - start, toEye) * (2.0 * outlineCorner.x - 1.0), 0.0) * reach / max(length(span), reach);
  float lift = (1.0 + sideways * rise) * size + sag * max(isHard, 1.0 - abs(outside));
  point += (screenX * offset.x + screenY * offset.y) * size;
  lift = min(lift, mix(0.5 * outlineDepthOf(point), lift, projection[3].w));
  cmVertex.worldPosition = point + cmViewDirection(point) * lift;

  // Multiplied by depth here and divided in the fragment, a value is interpolated linearly on screen.
  vOutlinePlace = vec4(vec3(span * outlineCorner.x + offset, 1.0) * outlineDepthOf(cmVertex.worldPosition), outside);
  vOutlineSpan = vec4(span, radii);
  vOutlineFrom = vec4(a.noise, outlineTraits.y);
  vOutlineTo = vec4(b.noise, outlineTraits.z);
}

void outlineAddPoint(float pixels) {
  outlineApexC = outlineApexD;
  outlineApexD = outlineOtherEnd.world;
  outlineOtherEnd = outlineOwnEnd;
  outlineOwnEnd = OutlinePoint(cmVertex.worldPosition, cmVertex.position * outlineNoiseScale, pixels);
  if (outlineRun > 2.5) {
    OutlinePoint a = outlineOwnEnd;
    OutlinePoint b = outlineOtherEnd;
    if (outlineCorner.x > 0.5) {
      a = outlineOtherEnd;
      b = outlineOwnEnd;
    }
    outlineBuildQuad(a, b);
  }
}
#endif
