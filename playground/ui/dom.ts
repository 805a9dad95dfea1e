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
export const chip = (text: string, isChosen: boolean, onclick: () => unknown) =>
  button(text, onclick, { ariaPressed: String(isChosen), title: text });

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
