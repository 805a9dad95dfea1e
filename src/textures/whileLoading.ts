import type { Scene } from "@babylonjs/core/scene.js";
import { reportCaught } from "../errors.js";

/** Runs work that nobody awaits, after the present frame. The scene is not ready until it ends; a failure is reported. */
export function whileLoading(scene: Scene, owner: string, work: () => Promise<void>): void {
  scene.addPendingData(work);
  void Promise.resolve()
    .then(work)
    .catch((error: Error) => scene.isDisposed || reportCaught(work, owner, error))
    .finally(() => scene.removePendingData(work));
}
