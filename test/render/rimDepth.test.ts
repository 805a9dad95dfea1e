import { describe, expect, test } from "@jest/globals";
import { backends, useRenderer } from "../support/useRenderer.js";

const renderer = useRenderer();
const isRim = ([red]) => red > 128;

describe.each(backends)("the depth rim on %s", (backend) => {
  test("a render target's own camera gets the rim that it would on the canvas", async () => {
    const { onCanvas, inTarget } = await renderer.run(backend, async (stage) => {
      const { scene, camera } = stage;
      const material = stage.material([0, 0, 0], { unlit: true });
      const ball = stage.sphere({ material, position: [0.2, 0.3, 0] });
      new CM.RimPlugin(material, { width: 4, color: B.Color3.White() });
      await stage.settle();
      const second = new B.ArcRotateCamera("second", 1, 1, 3.5, B.Vector3.Zero(), scene);
      const target = Object.assign(new B.RenderTargetTexture("view", 128, scene), { activeCamera: second });
      target.renderList = [ball];
      scene.customRenderTargets.push(target);
      await stage.settle();
      const inTarget = (await target.readPixels()).filter((red, at) => at % 4 === 0 && red > 128).length;
      target.dispose();
      scene.activeCamera = second;
      camera.dispose();
      return { inTarget, onCanvas: await stage.capture() };
    });
    expect(inTarget).toBeGreaterThan(900);
    expect(Math.abs(inTarget - onCanvas.count(isRim))).toBeLessThan(10);
  });

  test.each([false, true])(
    "is as wide on a ball as on a flat face, near and far (right-handed: %s)",
    async (rightHanded) => {
      const { views, renderers } = await renderer.run(
        backend,
        async (stage) => {
          const { scene, camera, engine } = stage;
          const material = stage.material([0, 0, 0], { unlit: true });
          // Both off centre, so that a depth map read upside down or mirrored would show.
          const ball = stage.sphere({ material, position: [0.2, 0.3, 0] });
          const box = Object.assign(B.CreateBox("box", { size: 1.6 }, scene), { material, position: ball.position });
          const rim = new CM.RimPlugin(material, { width: 4, color: B.Color3.White() });
          scene.clearColor = new B.Color4(0, 0, 1, 1);
          const views = [];
          const shoot = async (shown) => {
            for (const mesh of [ball, box]) mesh.setEnabled(mesh === shown);
            views.push(await stage.capture());
          };
          await shoot(ball);
          camera.radius = 8;
          await shoot(ball);
          await shoot(box);
          stage.orthographic(2);
          await shoot(box);
          engine.setSize(160, 160);
          await shoot(ball);
          const renderers = [Object.keys(scene._depthRenderer).length];
          rim.dispose();
          stage.render();
          return { views, renderers: [...renderers, Object.keys(scene._depthRenderer).length] };
        },
        null,
        { rightHanded },
      );
      for (const picture of views) {
        const isShape = ([red, , blue]) => red === blue;
        const rows = Array.from({ length: picture.height }, (_, y) => y).filter((y) =>
          isShape(picture.at(picture.width / 2, y)),
        );
        const middle = rows[rows.length >> 1];
        // A row through the middle and a column near it each cross the rim twice.
        expect(Math.abs(picture.count((color, _, y) => y === middle && isRim(color)) - 8)).toBeLessThanOrEqual(1);
        expect(Math.abs(picture.count((color, x) => x === picture.width / 2 && isRim(color)) - 8)).toBeLessThanOrEqual(
          2,
        );
      }
      expect(renderers).toEqual([1, 0]);
    },
  );
});
