import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer({
  setup: `import * as groom from "./test/support/page/groomStage.js"; window.groom = groom;`,
});

/** The middle of the pixels that pass a test, in the units of a view of 4 by 4. */
function centreOf(picture, isWanted) {
  const sums = [0, 0];
  const count = picture.count((color, x, y) => isWanted(color) && ((sums[0] += x + 0.5), (sums[1] += y + 0.5)));
  return [(4 * sums[0]) / count / picture.width - 2, 2 - (4 * sums[1]) / count / picture.height];
}

describe.each(backends)("%s", (backend) => {
  test.each(["strands", "a card"])(
    "%s and the shadow fall with the guide, and keep the groom until then",
    async (form) => {
      const { still, resting, fallen, after } = await renderer.run(
        backend,
        async (stage, form) => {
          const { scene } = stage;
          stage.orthographic(2);
          const card = () => {
            const mesh = B.CreateGround("hair", { width: 0.2, height: 1.6, subdivisionsY: 12 }, scene);
            mesh.bakeTransformIntoVertices(B.Matrix.RotationX(-Math.PI / 2).setTranslationFromFloats(0, -0.8, 0));
            mesh.material = stage.material([0.5, 0, 0], { backFaceCulling: false });
            new CM.HairPlugin(mesh.material);
            return mesh;
          };
          const strands = [groom.segment([0, 0, 0], [0, -1.6, 0])];
          const hair =
            form === "a card" ? card() : CM.CreateHairStrands("hair", { strands, width: 0.2, taper: 0 }, scene);
          hair.material.emissiveColor = B.Color3.Red();
          const wall = B.CreatePlane("wall", { size: 4 }, scene);
          Object.assign(wall, { material: stage.material([0, 0, 1]), position: new B.Vector3(0, 0, 1) });
          stage.shadows(stage.sun([1, 0, -1])).removeShadowCaster(wall);
          Object.assign(scene.lights[0], {
            autoCalcShadowZBounds: false,
            shadowMinZ: 1,
            shadowMaxZ: 20,
            shadowFrustumSize: 6,
          });
          const still = await stage.capture();

          const motion = new CM.HairMotion(hair, { rootStiffness: 0, tipStiffness: 0, damping: 8 });
          motion.autoUpdate = false;
          motion.update(0.1);
          const resting = await stage.capture();
          hair.rotation.z = 1;
          for (let frame = 0; frame < 40; frame++) motion.update(0.1);
          const fallen = await stage.capture();
          motion.dispose();
          return { still, resting, fallen, after: await stage.capture() };
        },
        form,
        { size: 64 },
      );
      const isHair = ([red]) => red > 200;
      const isShadow = ([red, , blue]) => red < 30 && blue < 30;
      const near = (point) => point.map((value) => expect.closeTo(value, 0.8));
      expect(resting.differences(still, 8)).toBeLessThan(10);
      expect(centreOf(fallen, isHair)).toEqual(near([0, -0.8]));
      expect(centreOf(fallen, isShadow)).toEqual(near([-1, -0.8]));
      expect(centreOf(after, isHair)).toEqual(near([0.8 * Math.sin(1), -0.8 * Math.cos(1)]));
    },
  );

  test("motion vectors hold the hair's own movement", async () => {
    const { velocity, wanted } = await renderer.run(
      backend,
      async (stage) => {
        const { scene, camera } = stage;
        stage.orthographic(2);
        const strands = [[0, 1, 0, 0, -1, 0]];
        const hair = CM.CreateHairStrands("hair", { strands, width: 1, taper: 0 }, scene);
        const blur = new B.MotionBlurPostProcess("blur", scene, 1, camera);
        blur.isObjectBased = true;
        const options = { rootStiffness: 0, tipStiffness: 0, gravity: new B.Vector3(20, -10, 0) };
        const motion = Object.assign(new CM.HairMotion(hair, options), { autoUpdate: false });
        await stage.settle();
        const [before, after] = [0, 1].map(() => (motion.update(0.05), motion.getGuides()[0][1].x));
        stage.render();
        const { prePassRenderer: prePass } = scene;
        const target = prePass.getRenderTarget().textures[prePass.getIndex(B.Constants.PREPASS_VELOCITY_TEXTURE_TYPE)];
        const pixels = await target.readPixels();
        // Babylon stores half the move in clip space, as 0.5 + 0.5 ∛x.
        const stored = pixels[4 * (32 * 64 + 34)] / (pixels instanceof Uint8Array ? 255 : 1);
        return { velocity: 4 * (2 * stored - 1) ** 3, wanted: (after - before) / 2 };
      },
      undefined,
      { size: 64 },
    );
    expect(wanted).toBeGreaterThan(0.1);
    expect(Math.abs(velocity / wanted - 1)).toBeLessThan(0.25);
  });
});
