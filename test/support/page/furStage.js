// Runs in the test page: what the fur's render tests share.

/** Strands that stand upright, all of one length. */
export const upright = { gravityStrength: 0, messiness: 0, lengthVariation: 0, clumping: 0, inertia: 0 };

/** A coat with no gaps, whose outline is the skin's moved out by its length. */
export const solid = { ...upright, tipThickness: 1, softness: 0 };

/** An orthographic view from −1.5 to 1.5 under light from all around, in which a surface shows its albedo. */
export function evenLight(stage) {
  stage.orthographic(1.5);
  const light = new B.HemisphericLight("sky", B.Vector3.Up(), stage.scene);
  light.groundColor = B.Color3.White();
  light.specular = B.Color3.Black();
  return light;
}

export const ball = (stage, options) =>
  stage.sphere({ segments: 20, material: stage.material([0.8, 0.4, 0.2]), ...options });

/** A function that applies options to a fur and captures the stage. */
export const capturer =
  (stage, fur, method = "capture") =>
  (options) => (Object.assign(fur, options), stage[method]());
