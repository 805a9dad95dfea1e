export const inputs = {
  small: { across: 1, segments: 32, size: 384 },
  large: { across: 7, segments: 24, size: 1024 },
};

export const options = ({ size }) => ({ size });

/** Runs in the page: a square of orange spheres that fills most of the view, under one directional light. */
export const prepare = (stage, { across, segments }) => {
  stage.scene.clearColor = new B.Color4(0.3, 0.3, 0.3, 1);
  stage.sun([1, 1, -1]);
  const material = stage.material([0.8, 0.4, 0.2], { roughness: 0.5 });
  const root = new B.TransformNode("root", stage.scene);
  const offset = (index) => (3 * (index - (across - 1) / 2)) / across;
  const places = Array.from({ length: across ** 2 }, (_, index) => ({
    position: [offset(index % across), offset(Math.floor(index / across)), 0],
    diameter: 2.8 / across,
  }));
  const meshes = places.map((place) => Object.assign(stage.sphere({ ...place, segments, material }), { parent: root }));
  return { material, root, meshes, places };
};
