import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { FillBand, PaintTexture, type Brush } from "./painting.js";
import { Surface } from "./surface.js";

/** A surface with its own colours. */
export interface PaintedPart {
  surface: Surface;
  /** The ground colour, as sRGB "#rrggbb". */
  color: string;
  /** Paints over the ground. The brush's x is the surface's u, and its y is height in the surface's own units. */
  paint?: (brush: Brush) => void;
  /** Puts the surface in its place after painting, so that a limb can be painted while it is upright. */
  place?: (surface: Surface) => Surface;
}

/** The share of the atlas above and below each strip, which keeps neighbours out of its mipmaps. */
const Margin = 0.012;

/** Joins parts into one surface with one texture, in which each part has a horizontal strip. */
export function BuildAtlas(
  name: string,
  size: readonly [width: number, height: number],
  parts: readonly PaintedPart[],
  scene: Scene,
): { surface: Surface; texture: Texture } {
  const strips = parts.map((part) => {
    const heights = part.surface.vertices.map(({ position }) => position.y);
    const bottom = Math.min(...heights);
    // A plain colour needs little room.
    const density = part.paint ? 1 : 0.1;
    return { ...part, bottom, density, extent: (Math.max(...heights) - bottom) * density };
  });
  const scale = (1 - 2 * Margin * strips.length) / strips.reduce((sum, { extent }) => sum + extent, 0);

  const surfaces: Surface[] = [];
  const paintStrips = (brush: Brush) => {
    let start = 0;
    for (const { surface, color, paint, place, bottom, density, extent } of strips) {
      const end = start + extent * scale + 2 * Margin;
      const slope = scale * density;
      const intercept = start + Margin - bottom * slope;
      FillBand(brush, color, start, 1);
      brush.save();
      brush.beginPath();
      brush.rect(0, start, 1, end - start);
      brush.clip();
      brush.transform(1, 0, 0, slope, 0, intercept);
      paint?.(brush);
      brush.restore();
      const mapped = surface.map(({ position }) => ({ v: intercept + position.y * slope }));
      surfaces.push(place?.(mapped) ?? mapped);
      start = end;
    }
  };
  const texture = PaintTexture(name, size, paintStrips, scene);
  return { surface: Surface.Join(surfaces), texture };
}
