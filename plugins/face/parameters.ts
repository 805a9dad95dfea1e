import { choice, color, flag, float, matrix, optional, texture, vector3 } from "../../src/parameters/parameter.js";

export const headParameters = {
  /** Where the face looks, in its mesh's own space. Found from the eyes or the shape unless given. */
  forward: optional(vector3(0, 0, 1)),
  /** The top of the head, in the same space. The model's up unless given. */
  up: optional(vector3(0, 1, 0)),
  /** The middle of the skull, in the same space. Found from the shape unless given. */
  center: optional(vector3()),
  /** Half the width of the head, in the same space. Found from the shape unless given. */
  radius: optional(float(0.1, [0.01, 1], [1e-9, 1e9])),
};

export const faceParameters = {
  /** Bends the normals from the mesh's own (0) to those of a smooth egg (1). */
  roundness: float(0.85, [0, 1]),
  /** Keeps the shade under nose, lips and brows, without which a sculpted face that has no painted lines is blank. */
  featureShade: optional(float(0.5, [0, 1])),
  /** With `featureShade`: multiplies the albedo in the deepest of that shade, so that the features show on the unlit side too. */
  featureColor: color(0.62, 0.46, 0.46),
  /** Red is how far round the light goes before this point is shaded: 0 in front, 0.5 at the side, 1 behind. */
  shadowTexture: texture({ lookup: "free" }),
  /** The side of the image that the light of a painted `shadowTexture` comes from. It is mirrored about u = 0.5. */
  shadowLightSide: choice("right", "left"),
  /** Casters within this many head radii throw no shadow on the face. 0 keeps the shadows of nose and hair. */
  shadowClearance: float(2.5, [0, 8], [0, 1e6]),
  /** Where hair hangs over the face, from `BakeFringeTextureAsync`. It throws a shadow that moves with the light. */
  fringeTexture: texture({ lookup: "free", fallback: 0 }),
  /** How far the fringe's shadow falls from the hair, in head radii. */
  fringeDistance: float(0.12, [0, 0.5]),
  /** For brows, lashes and eyes that lie on the skin: they show through hair within this many head radii in front of them. */
  showThrough: optional(float(0.4, [0, 1])),
  /** Multiplies the albedo in a triangle beside the nose, which appears as the face turns from the camera. */
  noseLightColor: optional(color(1.3, 1.35, 1.4)),
  /** Red replaces the built-in triangle. */
  noseLightTexture: texture(),
  /** The turn, in radians, at which the triangle is fully there. */
  noseLightAngle: float(0.15, [0.01, 1.5]),
  /** The height, in head radii, over which all this fades to normal shading below the jaw. */
  neckFade: float(0.25, [0.01, 2]),
  /** Red multiplies the whole effect: black keeps normal shading. */
  maskTexture: texture(),
  ...headParameters,
};

export const faceInternals = {
  /** From object space to head space. */
  toHead: matrix(),
  /** From object space to the world, for what follows the head bone rigidly. */
  boneWorld: matrix(),
  hasBone: flag(false),
  /** Something reads head space for each pixel. */
  needsFrame: flag(false),
  /** In head space: the heights of the chin and of the nose's tip, and 1 or −1 for `shadowLightSide`. */
  landmarks: vector3(),
  /** To the strongest light that casts shadows: a direction, or with `isCasterNear` a position. */
  caster: vector3(),
  isCasterNear: float(0, [0, 1]),
  /** `shadowTexture` again, if it is laid out by the mesh's UVs. Only its coordinate is read. */
  painted: texture({ isUvOnly: true }),
};
