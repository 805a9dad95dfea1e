import { colorInput, toHex } from "./colors.js";
import { button, clamp01, element, onDrag } from "./dom.js";

type Stop = [position: number, rgb: number[]];
export type Ramp = Stop[];

export const starterRamp: Ramp = [
  [0.45, [0.42, 0.36, 0.6]],
  [0.52, [0.9, 0.52, 0.48]],
  [0.62, [1, 1, 1]],
];

/** Stops to drag along a bar. A click on the bar adds one. */
export function gradientEditor(label: string, initial: Ramp, onChange: (ramp: Ramp) => void): HTMLElement {
  const stops = structuredClone(initial);
  const bar = element("div", { className: "bar", title: "Click to add a stop" });
  const tools = element("div", { className: "inputs" });
  const sorted = () => structuredClone(stops).sort((a, b) => a[0] - b[0]);
  const paint = () => {
    const colors = sorted().map(([position, rgb]) => `${toHex(rgb)} ${100 * position}%`);
    // In linear light, as the texture is.
    bar.style.background = `linear-gradient(to right in srgb-linear, ${[colors[0], ...colors].join()})`;
  };

  function addHandle(stop: Stop): () => void {
    const handle = element("button", { type: "button", role: "slider", ariaLabel: `${label} stop` });
    const show = () => {
      Object.assign(handle.style, { left: `${100 * stop[0]}%`, background: toHex(stop[1]) });
      handle.ariaValueNow = String(100 * stop[0]);
      paint();
    };
    const change = (position: number, rgb = stop[1]) => {
      stop.splice(0, 2, +clamp01(position).toFixed(3), rgb);
      show();
      onChange(sorted());
    };
    const remove = () => {
      stops.splice(stops.indexOf(stop), 1);
      handle.remove();
      (bar.firstElementChild as HTMLElement).focus();
      change(0);
    };
    const select = () => {
      for (const other of bar.children) other.classList.toggle("chosen", other === handle);
      tools.replaceChildren(
        colorInput(`${label} stop colour`, stop[1], (rgb) => change(stop[0], rgb)),
        button("Remove stop", remove, { disabled: stops.length < 2 }),
      );
    };
    handle.onfocus = handle.onpointerdown = select;
    handle.addEventListener(
      "keydown",
      ({ key }) => /^Arrow(Left|Right)/.test(key) && change(stop[0] + (key === "ArrowLeft" ? -0.01 : 0.01)),
    );
    onDrag(handle, bar, (x) => change(x));
    bar.append(handle);
    show();
    return select;
  }

  bar.onclick = ({ target, offsetX }) => {
    if (target !== bar) return;
    const position = +(offsetX / bar.clientWidth).toFixed(3);
    const nearest = stops.reduce((a, b) => (Math.abs(b[0] - position) < Math.abs(a[0] - position) ? b : a));
    stops.push([position, nearest[1]]);
    addHandle(stops.at(-1)!)();
    onChange(sorted());
  };
  stops.map(addHandle)[0]();
  return element("div", { className: "gradient" }, bar, tools);
}
