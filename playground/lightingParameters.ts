import { choice, color, flag, float, vector3 } from "../src/parameters/parameter.js";

export const lightingParameters = {
  /** The direction to the key light. Drag the ball in the view to aim it. */
  toLight: vector3(0.9, 0.7, -0.5),
  /** The key light's colour. */
  lightColor: color(1),
  /** The key light's strength. At 3.14, a white surface that faces it is white. */
  lightIntensity: float(2.5, [0, 8]),
  /** Whether the key light casts shadows. */
  castsShadows: flag(true),
  /** The strength of a cool light from the side opposite the key light, which makes hair and fur glow. */
  backLightIntensity: float(0, [0, 8]),
  /** The strength of a hemispheric light from above. */
  skyIntensity: float(0.45, [0, 2]),
  /** A photograph of a place, which lights the model and shows in its reflections. */
  environment: choice("none", "studio", "apartment", "city", "park", "sunset", "night"),
  /** Multiplies the environment's light. */
  environmentIntensity: float(0.5, [0, 3]),
  /** Shows the environment, out of focus, in place of the backdrop. */
  showsEnvironment: flag(true),
  /** The colour behind the model. It gives no light. */
  backdrop: color(0.62, 0.7, 0.84),
  /** Catches the model's shadow. */
  hasFloor: flag(true),
};
