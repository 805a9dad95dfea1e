import { afterAll, beforeAll } from "@jest/globals";
import { openRenderer } from "./renderer.js";

export { backends } from "./renderer.js";

/** Keeps one test page open for a test file. See `openRenderer`. */
export function useRenderer(options) {
  const renderer = {};
  beforeAll(async () => void Object.assign(renderer, await openRenderer(options)));
  afterAll(() => renderer.close?.());
  return renderer;
}
