// The controls that lie over the picture.
import { pick } from "../picking.js";
import type { Backend } from "../screen.js";
import type { Host, Studio } from "../studio.js";
import { byId, clamp01, element, onDrag } from "./dom.js";
import type { Inspector } from "./inspector.js";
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

function connectPicking(studio: Studio, inspector: Inspector): void {
  let start = { x: 0, y: 0 };
  host.view.addEventListener("pointerdown", (event) => (start = event));
  host.view.addEventListener("pointerup", ({ x, y, offsetX, offsetY, button }) => {
    if (button || !studio.exhibit || Math.hypot(x - start.x, y - start.y) > 4) return;
    const part = pick(studio.exhibit, offsetX, offsetY);
    inspector.select(part);
    const tag = element("span", { className: "tag", onanimationend: () => tag.remove() }, part ?? "Whole model");
    Object.assign(tag.style, { left: `${offsetX}px`, top: `${offsetY}px` });
    host.view.append(tag);
  });
  // The camera reads its input while drawing.
  for (const type of ["pointerdown", "wheel", "keydown"]) host.view.addEventListener(type, () => studio.invalidate());
  host.view.addEventListener("pointermove", ({ buttons }) => buttons && studio.invalidate());
  host.view.addEventListener("wheel", (event) => event.preventDefault());
  host.view.addEventListener("contextmenu", (event) => event.preventDefault());
  new ResizeObserver(() => studio.invalidate()).observe(host.view);
}

export function connectViewport(studio: Studio, inspector: Inspector): void {
  const clips = byId<HTMLSelectElement>("clips");
  const backends = [...byId("backends").children] as HTMLButtonElement[];
  const isPlaying = () => studio.exhibit?.setup.frame === null;

  connectPicking(studio, inspector);
  connectLightBall(studio, () => inspector.buildLighting());
  onDrag(byId("divider"), host.view, (x) => byId("comparison").style.setProperty("--split", `${100 * clamp01(x)}%`));
  byId("compare").onclick = () => attempt(() => studio.compare(!studio.isComparing));
  byId("play").onclick = () => studio.exhibit && studio.play(studio.exhibit.setup.animation, !isPlaying());
  clips.onchange = () => studio.play(clips.selectedIndex, true);
  for (const each of backends) each.onclick = () => attempt(() => studio.setBackend(each.value as Backend));

  studio.onChanged.add(() => {
    for (const each of backends) each.ariaPressed = String(each.value === studio.backend);
    byId("compare").ariaPressed = String(studio.isComparing);
    byId("comparison").hidden = !studio.isComparing;
    byId("play").ariaLabel = isPlaying() ? "Pause" : "Play";
    const groups = studio.exhibit?.scene.animationGroups ?? [];
    clips.replaceChildren(...groups.map(({ name }) => element("option", {}, name)));
    clips.selectedIndex = studio.exhibit?.setup.animation ?? 0;
    clips.hidden = !groups.length;
  });
}
