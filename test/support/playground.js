// Drives the page that `npm start` serves.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { root } from "./bundles.js";
import { openSite } from "./chromium.js";
import { Picture } from "./picture.js";

/** Runs `npm start` until `stop`. */
export async function startServer() {
  // A process group of its own, since npm does not pass signals on to webpack.
  const server = spawn("npm", ["start", "--", "--no-open"], { cwd: root, detached: true });
  const stop = () => process.kill(-server.pid);
  let log = "";
  const origin = await new Promise((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (text) => {
        const address = /http:\/\/127\.0\.0\.1:\d+/.exec((log += text));
        if (address) resolve(address[0]);
      });
    }
    server.on("exit", () => reject(new Error(`npm start ended:\n${log}`)));
  });
  // The server answers once it has compiled.
  await fetch(origin);
  return { origin, stop };
}

/** Opens a blank tab that can reach `origin` and nothing else. */
export async function openTab(origin, viewport) {
  const tab = await openSite({ "/index.html": "" }, { viewport });
  // A software renderer holds the page up while it compiles a character's shaders.
  tab.page.setDefaultTimeout(60_000);
  await tab.page.unrouteAll();
  await tab.page.route(
    (url) => url.protocol.startsWith("http") && url.origin !== origin,
    (route) => route.abort(),
  );
  return tab;
}

export function toPicture(png) {
  const { width, height, data } = PNG.sync.read(png);
  return new Picture(width, height, data);
}

/** @param files the contents of each file, by name */
export async function drop(target, files) {
  const encoded = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString("base64")]);
  await target.evaluate((element, encoded) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of encoded) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
    }
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}

/** Resizes the picture alone, in CSS pixels. Without a size, it fills its place again. */
export const resizeView = (page, width, height = width) =>
  page
    .locator("#view")
    .evaluate((view, size) => (view.style.cssText = size), width ? `width:${width}px;height:${height}px` : "");

/** Waits until the page has loaded, compiled and drawn all that it was asked for. */
export const settle = (page) => page.locator('#view[aria-busy="false"]').waitFor();

export const press = (page, name) => page.getByRole("button", { name, exact: true }).dispatchEvent("click");

/** The picture that "Save PNG" gives. */
export async function savePicture(page) {
  await settle(page);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save PNG")]);
  return toPicture(readFileSync(await download.path()));
}
