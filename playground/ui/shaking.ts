import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Studio } from "../studio.js";
import { byId, onDrag } from "./dom.js";
import { attempt } from "./notices.js";

/** The turn, in radians, of a drag across the whole view. */
const reach = 3;

/** While Shake is on, dragging the view turns and tilts the model, and not the camera. */
export function connectShaking(studio: Studio): void {
  const [toggle, layer] = [byId("shake"), byId("shake-layer")];
  let start: [number, number] | undefined;
  const setOn = (isOn: boolean) => {
    toggle.ariaPressed = String(isOn);
    layer.hidden = !isOn;
  };
  toggle.onclick = () => setOn(!!layer.hidden);
  layer.addEventListener("pointerdown", () => {
    start = undefined;
    if (studio.setup.frame !== null) attempt(() => studio.play(studio.setup.animation, true));
  });
  onDrag(layer, layer, (x, y) => {
    const { shaker, stage } = studio.exhibit!;
    start ??= [x, y];
    const [across, down] = [reach * (x - start[0]), reach * (y - start[1])];
    // About the upright axis, and about the camera's own right, as a ball rolls under a finger.
    shaker.wanted = stage.camera.getDirection(Vector3.Right()).scale(-down).addInPlaceFromFloats(0, -across, 0);
  });
  layer.addEventListener("lostpointercapture", () => (studio.exhibit!.shaker.wanted = null));
  studio.onChanged.add(() => {
    const { hair, avatar } = studio.exhibit!.loaded;
    toggle.hidden = !hair && !avatar?.springs;
    if (toggle.hidden) setOn(false);
  });
}
