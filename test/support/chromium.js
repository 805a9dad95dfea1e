import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join, normalize } from "node:path";
import { chromium } from "playwright-core";

// Software rendering on both back ends. Without the Vulkan flags WebGPU reports ready and draws nothing.
const softwareFlags = ["--use-vulkan=swiftshader", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
// Whatever the browser itself would fetch finds no host.
const loopbackOnly = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";
const flags = [
  loopbackOnly,
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  ...(process.env.USE_GPU ? [] : softwareFlags),
];

export function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env.CHROMIUM_PATH ?? onPath.find((candidate) => existsSync(candidate));
  if (!path) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM_PATH to its executable.");
  return path;
}

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** @param routes text or a request handler by exact path, or a folder by a prefix that ends in a slash */
export async function serve(routes) {
  const server = createServer((request, response) => {
    const path = normalize(decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname)).replaceAll("\\", "/");
    const file = path === "/" ? "/index.html" : path;
    if (typeof routes[file] === "function") return routes[file](request, response);
    const prefix = Object.keys(routes).find((key) => key.endsWith("/") && routes[key] && file.startsWith(key));
    const onDisk = prefix && join(routes[prefix], file.slice(prefix.length));
    const body = routes[file] ?? (onDisk && existsSync(onDisk) ? readFileSync(onDisk) : undefined);
    response.writeHead(body !== undefined || file === "/favicon.ico" ? 200 : 404, {
      "content-type": types[extname(file)] ?? "application/octet-stream",
      // Isolation sharpens performance.now() from 100 to 5 microseconds.
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

/**
 * Opens /index.html of `routes` in headless Chromium. Requests to any other server are aborted.
 * @param options besides those named, `env` adds to the browser's environment, and the rest are Playwright's for a page
 * @returns the Playwright page, the errors and warnings logged so far, and `close`
 */
export async function openSite(routes, { path = "/", extraFlags = [], env, ...pageOptions } = {}) {
  const executablePath = findChromium();
  const server = await serve(routes);
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({
    executablePath,
    args: [...flags, ...extraFlags],
    env: { ...process.env, ...env },
  });
  const page = await browser.newPage(pageOptions);
  const problems = [];
  page.on("console", (message) => {
    const text = message.text();
    if (text.startsWith("[log]")) console.log(text);
    // Reading pixels back is slow by nature, and Chromium says so.
    else if (["error", "warning"].includes(message.type()) && !/GPU stall|willReadFrequently/.test(text))
      problems.push(text);
  });
  page.on("pageerror", (error) => problems.push(error.stack ?? String(error)));
  await page.route(
    (url) => url.protocol.startsWith("http") && url.origin !== origin,
    (route) => route.abort(),
  );
  await page.goto(origin + path);
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { page, problems, close };
}
