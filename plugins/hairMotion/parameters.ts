import { flag, float, integer, matrix, optional, texture, vector3, vector4 } from "../../src/parameters/parameter.js";
import type { Values } from "../../src/parameters/parameter.js";

export const motionName = "HairMotion";

export const motionSettings = {
  /** In world space, in metres a second squared. At zero, hair floats and keeps its groom in any pose. */
  gravity: vector3(0, -9.81, 0),
  /** The air's velocity in world space, in metres a second: 2 is a breeze. */
  wind: vector3(),
  /** How much the wind rises and falls, as a fraction of its speed. */
  gustiness: float(0.7, [0, 1]),
  /** How firmly the roots keep their groomed direction, as a multiple of the hair's weight. */
  rootStiffness: float(15, [0, 100], [0, 1e4]),
  /** The same for hair that hangs free. At 0 it is a chain, and at 1 it follows half of a small tilt. */
  tipStiffness: float(0.15, [0, 5], [0, 1e4]),
  /** The metres of hanging hair over which the roots' stiffness fades. Hair that lies on the head, lies level or rises stays stiff for longer. */
  stiffLength: float(0.022, [0, 0.3], [0, 100]),
  /** How quickly a swing dies away, each second. */
  damping: float(4, [0, 20], [0, 1e3]),
  /** How quickly hair takes on the air's velocity, each second. It makes hair trail behind a runner, and feel the wind. */
  drag: float(1.5, [0, 10], [0, 1e3]),
  /** How much of the head's movement the hair feels. Lower it for a character that darts about. */
  inertia: float(1, [0, 1]),
  /** How quickly hair stops sliding over a collider that it touches, each second. */
  friction: float(8, [0, 50], [0, 1e3]),
  /** The distance that hair keeps from colliders, in metres. Hair that is groomed closer may stay as close. */
  clearance: float(0.005, [0, 0.03], [0, 1]),
  /** How many of the mesh's own units make a metre. When null, the hair is taken to be on a human head. */
  unitsPerMetre: optional(float(1, [0.01, 100], [1e-9, 1e9])),
};

export const guideOptions = {
  /** The most guides to simulate. */
  guideCount: integer(300, [1, 8192]),
  /** Points on each guide. When null, 24 for cards and 16 for strands. Strands never get more than they have. */
  pointCount: optional(integer(16, [2, 64])),
  /** The way in which the hair was groomed to hang, in the mesh's own space. When null, it is found. */
  down: optional(vector3(0, -1, 0)),
};

export const hairMotionInternals = {
  /** Each strand has one binding, and not each vertex. */
  isStrands: flag(false),
  /** VertexTables, with their shapes: see bindings.ts, and `write` in simulation.ts. */
  bindings: texture({ lookup: "free" }),
  bindingsShape: vector3(),
  guides: texture({ lookup: "free" }),
  guidesShape: vector3(),
  /** The guides of the frame before, for motion vectors. */
  previousGuides: texture({ lookup: "free" }),
  /** The vertices in a strand, and 1 unless the hair is exactly as groomed. */
  state: vector4(),
  /** Two capsules in the hair's rest space: an end with its radius, then the way to the other end and the radius's growth. */
  capsules: matrix(),
};

export type MotionSettings = Values<typeof motionSettings>;
export type GuideOptions = Values<typeof guideOptions>;
