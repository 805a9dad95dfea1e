import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Rig } from "../modelling/rig.js";
import { Loft, Round, Sweep } from "../modelling/shapes.js";
import { ChainWeights } from "../modelling/skinWeights.js";
import { Surface } from "../modelling/surface.js";

/** Skins, places and mirrors a part modelled hanging from a shoulder at the origin, palm towards -x. */
export function OnArms(surface: Surface, rig: Rig): Surface {
  const weightsAt = ({ y }: Vector3) =>
    ChainWeights(
      y,
      "chest",
      ["upperArm.L", 0.05, 0],
      ["forearm.L", -0.11, -0.16],
      ["hand.L", -0.24, -0.268],
      ["fingers.L", -0.298, -0.314],
      ["fingertips.L", -0.32, -0.335],
    );
  return surface.skin(weightsAt).transform(rig.frameOf("upperArm.L")).paired();
}

/** Skins, places and mirrors a part modelled round a leg that stands at the origin. */
export function OnLegs(surface: Surface, rig: Rig): Surface {
  return surface
    .skin(({ y }) => ChainWeights(y, "thigh.L", ["shin.L", 0.35, 0.28], ["foot.L", 0.13, 0.07]))
    .move(rig.frameOf("thigh.L").getTranslation().x, 0, 0)
    .paired();
}

function BuildFinger(z: number, length: number): Surface {
  const knuckle = -0.295;
  return Sweep(
    [8, 6],
    [
      [0, knuckle, z, 0.0088],
      [0, knuckle - length * 0.55, z * 1.3, 0.0084],
      [-0.002, knuckle - length, z * 1.62, 0.0078],
      [-0.002, knuckle - length - 0.003, z * 1.64, 0.004],
    ],
  );
}

/** The skin that the costume leaves bare: neck, arms and fingers. */
export function BuildBareSkin(rig: Rig): Surface {
  const neck = Loft([14, 8], [Round(0.85, 0.04), Round(0.88, 0.033), Round(0.94, 0.032), Round(0.98, 0.04)]).skin(
    ({ y }) => ChainWeights(y, "chest", ["neck", 0.86, 0.9], ["head", 0.92, 0.96]),
  );
  const arm = Loft(
    [12, 16],
    [Round(-0.04, 0.027), Round(-0.09, 0.028), Round(-0.135, 0.024), Round(-0.17, 0.027), Round(-0.23, 0.018)],
  );
  const thumb = Sweep(
    [8, 6],
    [
      [-0.002, -0.274, -0.014, 0.009],
      [-0.006, -0.283, -0.04, 0.01],
      [-0.012, -0.298, -0.057, 0.0076],
    ],
    { facing: Vector3.Right() },
  );
  const fingers = [
    BuildFinger(-0.02, 0.053),
    BuildFinger(-0.0065, 0.06),
    BuildFinger(0.007, 0.056),
    BuildFinger(0.02, 0.046),
  ];
  return Surface.Join([neck, OnArms(Surface.Join([arm, thumb, ...fingers]), rig)]);
}
