import { problemOf } from "../messages.js";
import { button, byId, element } from "./dom.js";

const maxNotices = 3;

function show(message: string, role: "alert" | "status"): HTMLElement {
  const list = byId("notices");
  for (const other of [...list.children]) if (other.firstChild!.textContent === message) other.remove();
  const notice = element("div", { role }, element("p", {}, message));
  notice.append(button("×", () => notice.remove(), { ariaLabel: "Dismiss" }));
  list.replaceChildren(...[...list.children].slice(1 - maxNotices), notice);
  return notice;
}

/** Shows a message until it is dismissed or another model is opened. */
export const tell = (message: string, field?: HTMLElement): void => {
  const text = show(message, "status").firstElementChild!;
  if (field) text.append(field);
};

export function confirm(message: string): void {
  const notice = show(message, "status");
  setTimeout(() => notice.remove(), 3000);
}

export const complain = (error: unknown): HTMLElement =>
  show(
    problemOf(error).replace(/^./, (first) => first.toUpperCase()),
    "alert",
  );

export const clearNotices = (): void => byId("notices").replaceChildren();

let refusal: HTMLElement | undefined;

/** Runs what the user asked for. If it fails, the reason shows until their next attempt. */
export function attempt(action: () => unknown): void {
  const refuse = (error: unknown) => (refusal = complain(error));
  refusal?.remove();
  try {
    Promise.resolve(action()).catch(refuse);
  } catch (error) {
    refuse(error);
  }
}
