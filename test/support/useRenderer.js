import { beforeAll } from "@jest/globals";
import { deserialize } from "node:v8";
import { sceneRunner } from "./scenes.js";

export { backends } from "./scenes.js";

async function ask(method, input) {
  const body = JSON.stringify({ worker: process.env.JEST_WORKER_ID, method, input });
  const response = await fetch(process.env.PAGE_POOL, { method: "POST", body });
  return deserialize(Buffer.from(await response.arrayBuffer()));
}

/** An earlier file may have registered this package's loaders, which would dress the models of the next. */
const forgetLoaders = `for (const name of ["VRMC_materials_mtoon", "VRMC_vrm", "dota2_vmat"]) B.GLTF2.unregisterGLTFExtension(name);`;

/**
 * Runs a test file's scenes in its worker's page, which earlier files have used too. See pagePool.js.
 * @param setup as for `openRenderer`
 * @param keepsShaders false for a file that counts shaders or must see them freed, as they are in applications
 */
export function useRenderer({ setup = "", keepsShaders = true } = {}) {
  beforeAll(async () => {
    const { error } = await ask("addModule", `B.Effect.PersistentMode = ${keepsShaders}; ${forgetLoaders} ${setup}`);
    if (error) throw new Error(error);
  });
  return sceneRunner((expression) => ask("evaluate", expression));
}
