// What the vertex stage of each pass hands to its fragment stage.
#if defined(OUTLINE_FADES_WHEN_THIN) && (defined(OUTLINE_PASS_HULL) || defined(OUTLINE_PASS_RIBBONS))
varying float vOutlineCoverage;
#endif
#if defined(OUTLINE_PASS_FACING) || defined(OUTLINE_PASS_REGIONS)
varying vec4 vOutlineStroke;
#endif
#ifdef OUTLINE_IS_MASKED
varying float vOutlineWidth; // In pixels.
#endif
#ifdef OUTLINE_IS_TINTED_BY_VERTEX
varying vec3 vOutlineInk;
#endif

#ifdef OUTLINE_PASS_RIBBONS
// Pixels from the edge's start, times depth; depth; and the side that a silhouette's ink is on, or 0.
varying vec4 vOutlinePlace;
// The edge in pixels, and the line's radius at each end.
varying vec4 vOutlineSpan;
// At each end: where to read the noise, and the fraction of its stroke that lies behind.
varying vec4 vOutlineFrom;
varying vec4 vOutlineTo;
#endif

#ifdef OUTLINE_PASS_REGIONS
// The three bits of each channel of the vertex colour, with the instance's number beside the lowest.
varying vec4 vOutlineBitsLow;
varying vec3 vOutlineBitsMiddle;
varying vec3 vOutlineBitsHigh;
#endif
