// Lines from the region buffer (Saito and Takahashi 1990, "Comprehensible Rendering of 3-D Shapes"), in four steps:
// find the pixels that own a piece of line, smooth those pieces, then find the nearest along each row and each column.
// A piece is (the step to it in pixels, its radius, the columns to its owner), and has no radius where there is none.
#include "./packing.glsl"

extern vec4 outlineRegionAt(vec2 pixel);
extern vec4 outlinePieceAt(vec2 pixel);
// The buffer's width and height, the largest radius, and the size of a pixel at a depth of 1.
uniform vec4 outlineFrame;
// From a distance z, the projection gives the window depth (x z + y) / (z z + w).
uniform vec4 outlineProjection;
// The factor of logarithmic depth, or 0.
uniform float outlineLogDepth;
// Below 1 for the lines of a fading character.
uniform float outlineOpacity;

vec3 outlineWidthsOf(vec4 pixel) {
  return outlineUnpack(pixel.z, vec2(16.0, 4096.0)) * vec3(0.125, 0.125, 1.0);
}

vec4 outlineNormalOf(vec4 pixel) {
  vec3 fields = outlineUnpack(pixel.y, vec2(512.0, 64.0));
  vec2 folded = fields.xy / 255.0 - 1.0;
  float z = 1.0 - abs(folded.x) - abs(folded.y);
  return vec4(normalize(vec3(outlineFold(folded, z), z)), fields.z);
}

// How many pixel sizes `other` lies behind `own`, measured so that it is linear across any plane.
float outlineBehind(vec4 own, vec4 other) {
  float gap = (other.x - own.x) / (outlineFrame.w * (other.x * abs(outlineProjection.z) + outlineProjection.w));
  return other.z > 0.0 ? gap : 1e6;
}

float outlineTurn(vec3 a, vec3 b) {
  return degrees(acos(clamp(dot(a, b), -1.0, 1.0)));
}

// The radius of the line that a pixel draws toward its neighbour in one direction, or 0.
float outlineRadiusToward(vec2 pixel, vec4 own, vec2 direction) {
  vec4 next = outlineRegionAt(pixel + direction);
  vec3 widths = outlineWidthsOf(own);
  if (next.z <= 0.0) {
    return 0.5 * widths.x;
  }
  vec3 nextWidths = outlineWidthsOf(next);
  vec4 normal = outlineNormalOf(own);
  bool hasInnerLines = normal.w < outlineNoInnerLines;
  bool isSameRegion = widths.z == nextWidths.z;

  // On an unbroken surface, however steep or folded, a step in depth lies between the slopes on either side of it.
  float gap = outlineBehind(own, next);
  vec4 previous = outlineRegionAt(pixel - direction);
  vec4 beyond = outlineRegionAt(pixel + 2.0 * direction);
  float before = -outlineBehind(own, previous);
  float after = outlineBehind(own, beyond) - gap;
  float tolerance = 1.0 + 0.5 * min(abs(before), abs(after));
  // Lines swell over a range of steps and angles, since a threshold would make them flicker and break into dots.
  float silhouette = clamp(0.25 * (gap - max(max(before, after), 0.0) - tolerance), 0.0, 1.0) * float(hasInnerLines || !isSameRegion);
  // The nearer side owns a silhouette, the wider line a boundary, and nothing is drawn against an unlined mesh.
  if (gap < min(min(before, after), 0.0) - tolerance - 4.0 || (!isSameRegion && next.z > own.z)) {
    return 0.5 * widths.x * silhouette;
  }
  if (nextWidths.x <= 0.0) {
    return 0.5 * widths.x * clamp(0.25 * gap - 8.0, 0.0, silhouette);
  }
  float inner = float(!isSameRegion);
  if (normal.w < outlineNoCreases) {
    // A tight curve turns as much from pixel to pixel as a crease does, but keeps turning on both sides.
    vec3 nextNormal = outlineNormalOf(next).xyz;
    float curve = min(outlineTurn(normal.xyz, outlineNormalOf(previous).xyz), outlineTurn(nextNormal, outlineNormalOf(beyond).xyz));
    // Full a degree short of the angle, which is the most that packing can change two normals.
    inner = max(inner, clamp((outlineTurn(normal.xyz, nextNormal) - curve - max(3.0 * normal.w, 6.0) + 4.0) / 3.0, 0.0, 1.0));
  }
  return 0.5 * widths.x * max(silhouette, widths.y * inner * step(silhouette, 0.99));
}

// Here a piece begins with the sides of the pixel that the line runs along, -1, 0 or 1 on each axis, and ends with 1
// if the pixel touches the background.
vec4 outlineFind(vec2 pixel) {
  vec4 own = outlineRegionAt(pixel);
  if (own.z <= 0.0) {
    return vec4(0.0);
  }
  vec4 radii = vec4(
    outlineRadiusToward(pixel, own, vec2(1.0, 0.0)),
    outlineRadiusToward(pixel, own, vec2(0.0, 1.0)),
    outlineRadiusToward(pixel, own, vec2(-1.0, 0.0)),
    outlineRadiusToward(pixel, own, vec2(0.0, -1.0))
  );
  vec2 one = vec2(1.0, 0.0);
  vec4 isOpen = step(vec4(outlineRegionAt(pixel + one).z, outlineRegionAt(pixel + one.yx).z, outlineRegionAt(pixel - one).z, outlineRegionAt(pixel - one.yx).z), vec4(0.0));
  // With a line on both sides, the one against the background counts.
  vec4 claims = sign(radii) * (1.0 + isOpen);
  return vec4(sign(claims.xy - claims.zw), max(max(radii.x, radii.y), max(radii.z, radii.w)), sign(dot(isOpen, isOpen)));
}

// The step across, at most one pixel, to a piece that runs along the same side of its pixel; 9 if there is none.
float outlineFollow(vec2 pixel, vec2 across) {
  float found = 9.0;
  for (int index = 0; index < 3 && found > 8.0; index++) {
    float offset = index < 2 ? float(index) : -1.0;
    found = dot(outlinePieceAt(pixel + across * offset).xy, across) > 0.5 ? offset : found;
  }
  return found;
}

// Follows a line both ways at once. Gives its mean offset from the pixel's side, how far it runs straight both ways,
// and how many of its pixels were found in all.
vec3 outlineTrace(vec2 pixel, vec2 across) {
  float exists = dot(across, across);
  vec3 result = vec3(0.0, exists, exists);
  vec2 offsets = vec2(0.0);
  vec2 isFound = vec2(exists);
  float isStraight = exists;
  for (float reach = 1.0; reach <= 5.0 && isFound.x + isFound.y > 0.0; reach += 1.0) {
    vec2 along = across.yx * reach;
    vec2 moves = vec2(outlineFollow(pixel + along + across * offsets.x, across), outlineFollow(pixel - along + across * offsets.y, across));
    isFound *= step(moves, vec2(8.0));
    offsets += moves * isFound;
    // On a straight line the two offsets cancel, give or take a pixel. More is a corner, which must stay sharp.
    isStraight *= isFound.x * isFound.y * step(abs(offsets.x + offsets.y), 1.5);
    result += vec3(isStraight * (offsets.x + offsets.y), isStraight, isFound.x + isFound.y);
  }
  return vec3(result.x / max(2.0 * result.y - 1.0, 1.0), result.yz);
}

// Moves a piece from the staircase of pixels to the line that made it (after Reshetov 2009, "Morphological Antialiasing").
vec4 outlineSmooth(vec2 pixel) {
  vec4 piece = outlinePieceAt(pixel);
  vec3 x = outlineTrace(pixel, vec2(piece.x, 0.0));
  vec3 y = outlineTrace(pixel, vec2(0.0, piece.y));
  vec2 toEdge = x.y > y.y ? vec2(piece.x * (0.5 + x.x), 0.0) : vec2(0.0, piece.y * (0.5 + y.x));
  // Specks and short dashes inside a figure, such as a sliver of a face that only some pixels catch, fade out.
  return vec4(toEdge, piece.z * clamp(0.2 * max(x.z, y.z) - 0.2 + piece.w, 0.0, 1.0), 0.0);
}

// The piece that covers a pixel most, among those along one axis. Its last number becomes the step to it.
vec4 outlineSpread(vec2 pixel, vec2 axis) {
  vec4 best = vec4(0.0);
  float most = -1e3;
  for (float offset = -outlineFrame.z; offset <= outlineFrame.z; offset += 1.0) {
    vec4 piece = outlinePieceAt(pixel + axis * offset);
    vec2 toEdge = piece.xy + axis * offset;
    float cover = piece.z - length(toEdge);
    if (piece.z > 0.0 && cover > most) {
      most = cover;
      best = vec4(toEdge, piece.z, offset);
    }
  }
  return best;
}

vec4 outlineWiden(vec2 pixel) {
  return outlineSpread(pixel, vec2(1.0, 0.0));
}

// The window depth of the ink that `outlineInk` gave.
float outlineInkDepth;

vec4 outlineInk(vec2 pixel) {
  vec4 piece = outlineSpread(pixel, vec2(0.0, 1.0));
  float coverage = clamp(piece.z - length(piece.xy) + 0.5, 0.0, min(2.0 * piece.z, 1.0));
  if (coverage <= 0.0) {
    discard;
  }
  vec2 row = pixel + vec2(0.0, piece.w);
  vec4 owner = outlineRegionAt(row + vec2(outlinePieceAt(row).w, 0.0));
  vec4 under = outlineRegionAt(pixel);
  // An unlined mesh stays clean, except as the distant background of another's line.
  if (under.z > 0.0 && outlineWidthsOf(under).x <= 0.0 && outlineBehind(owner, under) < 8.0 + 4.0 * piece.z) {
    discard;
  }
  // In front of every sample of this pixel, and of a floor that the owner stands on, but behind whatever hides both.
  float depth = owner.x;
  for (int index = 0; index < 4; index++) {
    vec4 other = outlineRegionAt(pixel + 2.0 * vec2(float(index % 2), float(index / 2)) - 1.0);
    depth = other.z > 0.0 ? min(depth, other.x) : depth;
  }
  depth = under.z > 0.0 ? min(depth, under.x) : depth;
  depth -= (2.0 + 2.0 * piece.z) * outlineFrame.w * (depth * abs(outlineProjection.z) + outlineProjection.w);
  outlineInkDepth = (outlineProjection.x * depth + outlineProjection.y) / (outlineProjection.z * depth + outlineProjection.w);
  if (outlineLogDepth > 0.0) {
    outlineInkDepth = log2(1.0 + depth) * outlineLogDepth;
  }
  vec3 root = outlineUnpack(owner.w, vec2(256.0)) / 255.0;
  return vec4(root * root, coverage * outlineOpacity);
}
