import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";

/** Every error of this package. The message starts with the plugin or function at fault and ends with the remedy. */
export class CharacterMaterialError extends Error {
  override readonly name = "CharacterMaterialError";

  constructor(owner: string, problem: string) {
    super(`${owner}: ${problem}`);
  }
}

/** Receives the errors that only show while rendering, where throwing would stop the render loop. */
export const OnCharacterMaterialErrorObservable = /* @__PURE__ */ new Observable<CharacterMaterialError>();

const reported = /* @__PURE__ */ new WeakMap<object, Set<string>>();

/** Logs an error found while rendering and tells observers, once for each subject and message. */
export function reportError(subject: object, owner: string, problem: string): void {
  const key = owner + problem;
  const known = reported.get(subject) ?? new Set();
  if (known.has(key)) return;
  reported.set(subject, known.add(key));
  announce(new CharacterMaterialError(owner, problem));
}

export function announce(error: CharacterMaterialError): void {
  Logger.Error(error.message);
  OnCharacterMaterialErrorObservable.notifyObservers(error);
}

/** Reports an error that was caught in `owner`'s work, without naming the owner twice. */
export const reportCaught = (subject: object, owner: string, error: Error): void =>
  reportError(subject, owner, error.message.replace(`${owner}: `, ""));

/** Longer lists are cut short in messages. */
const mostItems = 16;

/**
 * Names a value that a user passed, for an error message. It never throws, whatever the value.
 * @param depth how many levels of nested lists to spell out
 */
export function describeValue(value: unknown, depth = 3): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || !value) return String(value);
  if (Array.isArray(value)) {
    const items = value.slice(0, depth && mostItems).map((item) => describeValue(item, depth - 1));
    return `[${[...items, ...(items.length < value.length ? ["…"] : [])].join(", ")}]`;
  }
  const object = value as { getClassName?: () => string; name?: string; asArray?: () => number[] };
  // An object's own toString may be anything, or absent.
  if (typeof object.getClassName !== "function") return Object.prototype.toString.call(value);
  return object.getClassName() + (object.asArray ? `(${object.asArray().join(", ")})` : ` "${object.name}"`);
}
