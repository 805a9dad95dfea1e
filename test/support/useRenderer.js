import { beforeAll } from "@jest/globals";
import { deserialize } from "node:v8";
import { sceneRunner } from "./scenes.js";

export { backends } from "./scenes.js";

async function ask(method, input) {
  const body = JSON.stringify({ worker: process.env.JEST_WORKER_ID, method, input });
  const response = await fetch(process.env.PAGE_POOL, { method: "POST", body });
  return deserialize(Buffer.from(await response.arrayBuffer()));
}

/**
 * Runs a test file's scenes in its worker's page, which earlier files have used too. See pagePool.js.
 * @param setup as for `openRenderer`
 * @param keepsShaders false for a file that counts shaders or must see them freed, as they are in applications
 */
export function useRenderer({ setup = "", keepsShaders = true } = {}) {
  beforeAll(async () => {
    const { error } = await ask("addModule", `B.Effect.PersistentMode = ${keepsShaders}; ${setup}`);
    if (error) throw new Error(error);
  });
  return sceneRunner((expression) => ask("evaluate", expression));
}
