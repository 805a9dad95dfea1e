import { float, integer, optional, vector3, type Options } from "../../src/parameters/parameter.js";

const anyLength = [0, 1e9] as const;

/** Named as in VRMC_springBone 1.0, apart from `droop` and `collisionPasses`. Lengths are in the root's units, and scale with the root. */
export const springParameters = {
  /** How fast a joint's end is pulled back to its place, in units a second. While null, three chain lengths a second. */
  stiffness: optional(float(1, [0, 4], anyLength)),
  /** The share of its speed that a joint's end loses in a sixtieth of a second. */
  dragForce: float(0.4, [0, 1]),
  /** A steady pull, such as weight or wind, in the units of `stiffness`. It also bends a chain at rest. */
  gravityPower: float(0, [0, 2], [-1e9, 1e9]),
  /** The direction of `gravityPower`, in world space. */
  gravityDir: vector3(0, -1, 0),
  /** How far chains fall when their model tilts, as a share of `stiffness`. It leaves an upright model as it was made. */
  droop: float(0.4, [0, 1]),
  /** The radius of the ball at a joint's end that meets colliders. */
  hitRadius: float(0, [0, 0.2], anyLength),
  /** How often an end may be pushed out of colliders in a step. VRM pushes once, which can leave it a little inside. */
  collisionPasses: integer(16, [1, 64]),
};

export type SpringSettings = Options<typeof springParameters>;
