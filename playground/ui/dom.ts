type Child = Node | string | false | null | undefined;

/** Makes an element. Strings become text nodes: the page never parses a name as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const result = Object.assign(document.createElement(tag), properties);
  result.append(...children.filter((child): child is Node | string => !!child));
  return result;
}

export const byId = <Type extends HTMLElement = HTMLElement>(id: string): Type => document.getElementById(id) as Type;

export const button = (text: string, onclick: () => unknown, properties: Partial<HTMLButtonElement> = {}) =>
  element("button", { type: "button", onclick, ...properties }, text);

/** A button of a group of which one is chosen. */
export const chip = (text: string, isChosen: boolean, onclick: () => unknown, title = text) =>
  button(text, onclick, { ariaPressed: String(isChosen), title });

/** "shadeColor" reads "Shade color". */
export const toLabel = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (letter) => letter.toUpperCase());

/** Calls `move` while a pointer that went down on `handle` is held, with its place in `area` from 0 to 1. */
export function onDrag(handle: HTMLElement, area: HTMLElement, move: (x: number, y: number) => void): void {
  handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = area.getBoundingClientRect();
    move((event.clientX - left) / width, (event.clientY - top) / height);
  });
}

export const clamp01 = (value: number): number => Math.min(Math.max(value, 0), 1);

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Rebuilds a container's contents, and gives the focus back to the control of the same name. */
export function keepingFocus(container: HTMLElement, rebuild: () => void): void {
  const nameOf = (control: Element) => control.ariaLabel ?? control.textContent;
  const focused = container.contains(document.activeElement) && document.activeElement!;
  rebuild();
  if (!focused || focused.isConnected) return;
  const controls = [...container.querySelectorAll<HTMLElement>("button, input, select, summary")];
  (controls.find((each) => nameOf(each) === nameOf(focused)) ?? controls.at(0))?.focus({ preventScroll: true });
}

/** Replaces a container's children, unless the new ones look the same: a click that is under way would be lost. */
export function showChildren(container: HTMLElement, ...children: (HTMLElement | false | undefined)[]): void {
  const next = children.filter((child) => !!child);
  const isSame =
    next.length === container.children.length &&
    next.every((each, index) => each.isEqualNode(container.children[index]));
  if (!isSame) keepingFocus(container, () => container.replaceChildren(...next));
}
