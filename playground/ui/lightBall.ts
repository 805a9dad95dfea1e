import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { lightingParameters } from "../lightingParameters.js";
import type { Studio } from "../studio.js";
import { byId, onDrag } from "./dom.js";
import { attempt } from "./notices.js";

/** The angle from the camera at the pad's edge. The ball inside it ends at 90°, so the ring around it lights from behind. */
const reach = 0.92 * Math.PI;

/** A pad that aims the key light as seen from the camera. Dragging the view with Shift held does the same. */
export function connectLightBall(studio: Studio): void {
  const pad = byId("light");
  let place = [0, 0];

  const aim = (x: number, y: number) => {
    const { exhibit } = studio;
    if (!exhibit) return;
    const [angle, turn] = [Math.min(Math.hypot(x, y), 1) * reach, Math.atan2(-y, x)];
    const seen = new Vector3(Math.sin(angle) * Math.cos(turn), Math.sin(angle) * Math.sin(turn), -Math.cos(angle));
    const toLight = Vector3.TransformNormal(seen, exhibit.stage.camera.getWorldMatrix()).asArray();
    const aimed = { toLight: toLight.map((value) => +value.toFixed(3)) };
    attempt(() => studio.change(({ lighting }) => ({ lighting: { ...lighting, ...aimed } }), { control: "light" }));
  };

  studio.display.onFrame.add(() => {
    const [{ setup }, { stage }] = [studio.history.peek()!, studio.exhibit!];
    const toLight = Vector3.FromArray(
      (setup.lighting.toLight as number[]) ?? lightingParameters.toLight.create().asArray(),
    );
    const { x, y, z } = Vector3.TransformNormal(toLight, stage.camera.getViewMatrix()).normalize();
    const [radius, turn] = [Math.min(Math.atan2(Math.hypot(x, y), -z) / reach, 1), Math.atan2(-y, x)];
    place = [radius * Math.cos(turn), radius * Math.sin(turn)];
    place.forEach((value, axis) => pad.style.setProperty(`--${"xy"[axis]}`, value.toFixed(3)));
  });

  for (const area of [pad, byId("light-layer")]) onDrag(area, area, (x, y) => aim(2 * x - 1, 2 * y - 1));
  pad.addEventListener("pointerdown", ({ offsetX, offsetY }) =>
    aim((2 * offsetX) / pad.clientWidth - 1, (2 * offsetY) / pad.clientHeight - 1),
  );
  pad.addEventListener("keydown", ({ key }) => {
    const step = (less: string, more: string) => 0.08 * (+(key === `Arrow${more}`) - +(key === `Arrow${less}`));
    if (key.startsWith("Arrow")) aim(place[0] + step("Left", "Right"), place[1] + step("Up", "Down"));
  });
  for (const type of ["keydown", "keyup", "pointermove"] as const) {
    addEventListener(type, ({ shiftKey }) => (byId("light-layer").hidden = !shiftKey));
  }
}
