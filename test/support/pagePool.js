// Jest's global set-up. Starting a browser and compiling the common shaders costs more than most test files do, so the
// main process keeps one page for each worker, and useRenderer.js sends it the scenes.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { serialize } from "node:v8";
import { openTestPage } from "./testPage.js";

// Less work for the shader compiler. The package suite and the benchmarks run without these, as users do.
export const extraFlags = [
  "--enable-dawn-features=vulkan_monolithic_pipeline_cache,disable_robustness",
  "--disable-angle-features=warmUpPipelineCacheAtLink,supportsGraphicsPipelineLibrary,preferMonolithicPipelinesOverLibraries",
  "--disable-gpu-shader-disk-cache",
];

export default async function startPool() {
  const pages = new Map();
  const token = `/${crypto.randomUUID()}`;

  async function answer({ worker, method, input }) {
    if (!pages.has(worker)) pages.set(worker, openTestPage({ extraFlags }));
    return (await pages.get(worker))[method](input);
  }

  const server = createServer(async (request, response) => {
    if (request.url !== token) return response.writeHead(404).end();
    const reply = await json(request)
      .then(answer)
      .catch((error) => ({ error: error.message, logged: [] }));
    // Not JSON, which would turn NaN into null.
    response.setHeader("connection", "close").end(serialize(reply ?? {}));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  process.env.PAGE_POOL = `http://127.0.0.1:${server.address().port}${token}`;

  globalThis.closePool = async () => {
    server.close();
    await Promise.allSettled([...pages.values()].map(async (page) => (await page).close()));
  };
}
