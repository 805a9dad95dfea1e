// The controls that lie over the picture.
import { pick } from "../picking.js";
import type { Backend } from "../screen.js";
import type { Host } from "../display.js";
import type { Studio } from "../studio.js";
import { byId, clamp01, element, onDrag, showChildren } from "./dom.js";
import { connectShaking } from "./shaking.js";
import type { ShadingTab } from "./shadingTab.js";
import { connectLightBall } from "./lightBall.js";
import { attempt, tell } from "./notices.js";

let meanMilliseconds: number | undefined;

export const host: Host = {
  view: byId("view"),
  stockView: byId("stock"),
  tell,
  progress(text, fraction) {
    byId("progress").hidden = !text;
    byId("progress-text").textContent = text ?? "";
    const bar = byId<HTMLProgressElement>("progress-bar");
    if (fraction! < 1) bar.value = fraction!;
    else bar.removeAttribute("value");
  },
  statistics(draws, milliseconds) {
    // After a slow frame, such as one that compiled, the mean catches up in about half a second.
    if (milliseconds)
      meanMilliseconds =
        milliseconds +
        ((meanMilliseconds ?? milliseconds) - milliseconds) * Math.exp(-Math.max(milliseconds / 300, 0.15));
    byId("statistics").textContent = `${draws} draws · ${meanMilliseconds?.toFixed(1) ?? "–"} ms`;
  },
};

function connectPicking(studio: Studio, panel: ShadingTab): void {
  let start = { x: 0, y: 0 };
  host.view.addEventListener("pointerdown", (event) => (start = event));
  host.view.addEventListener("pointerup", ({ x, y, offsetX, offsetY, button }) => {
    if (button || !studio.exhibit || Math.hypot(x - start.x, y - start.y) > 4) return;
    const part = pick(studio.exhibit, offsetX, offsetY);
    panel.select(part);
    const tag = element("span", { className: "tag", onanimationend: () => tag.remove() }, part ?? "Whole model");
    Object.assign(tag.style, { left: `${offsetX}px`, top: `${offsetY}px` });
    host.view.append(tag);
  });
  // The camera reads its input while drawing.
  for (const type of ["pointerdown", "wheel", "keydown"])
    host.view.addEventListener(type, () => studio.display.invalidate());
  host.view.addEventListener("pointermove", ({ buttons }) => buttons && studio.display.invalidate());
  host.view.addEventListener("wheel", (event) => event.preventDefault());
  host.view.addEventListener("contextmenu", (event) => event.preventDefault());
  new ResizeObserver(() => studio.display.invalidate()).observe(host.view);
}

async function offerWebGpu(choice: HTMLButtonElement): Promise<void> {
  if (await navigator.gpu?.requestAdapter().catch(() => null)) return;
  choice.disabled = true;
  choice.title = "This browser offers no WebGPU here. It needs a recent version, and https or localhost.";
}

export function connectViewport(studio: Studio, panel: ShadingTab): void {
  const clips = byId<HTMLSelectElement>("clips");
  const backends = [...byId("backends").children] as HTMLButtonElement[];
  const isPlaying = () => studio.setup.frame === null;

  connectPicking(studio, panel);
  connectLightBall(studio);
  connectShaking(studio);
  onDrag(byId("divider"), host.view, (x) => byId("comparison").style.setProperty("--split", `${100 * clamp01(x)}%`));
  byId("compare").onclick = () => studio.exhibit && attempt(() => studio.compare(!studio.display.isComparing));
  byId("play").onclick = () => studio.exhibit && attempt(() => studio.play(studio.setup.animation, !isPlaying()));
  clips.onchange = () => attempt(() => studio.play(clips.selectedIndex, true));
  for (const each of backends)
    each.onclick = () => studio.exhibit && attempt(() => studio.setBackend(each.value as Backend));
  void offerWebGpu(backends.find(({ value }) => value === "webgpu")!);

  studio.onChanged.add(() => {
    for (const each of backends) each.ariaPressed = String(each.value === studio.display.backend);
    byId("compare").ariaPressed = String(studio.display.isComparing);
    byId("comparison").hidden = !studio.display.isComparing;
    byId("play").ariaLabel = isPlaying() ? "Pause" : "Play";
    const groups = studio.exhibit?.scene.animationGroups ?? [];
    showChildren(clips, ...groups.map(({ name }) => element("option", {}, name)));
    clips.selectedIndex = studio.setup.animation;
    clips.hidden = !groups.length;
  });
}
