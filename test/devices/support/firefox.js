// Opens the test page in Firefox. Playwright drives only its own build, so the page asks its server what to run.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { serve } from "../../support/chromium.js";
import { testPageRoutes } from "../../support/testPage.js";

const preferences = (port) => ({
  "webgl.force-enabled": true,
  "dom.webgpu.enabled": true,
  "gfx.webgpu.ignore-blocklist": true,
  "dom.max_script_run_time": 0,
  "network.http.response.timeout": 0,
  // Whatever Firefox would still fetch goes to the test's own server, which passes nothing on.
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": port,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.unified": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "app.normandy.enabled": false,
  "app.update.enabled": false,
  "extensions.update.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.region.update.enabled": false,
  "dom.push.connection.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
});

/** Runs in the page. Each request reports on one expression, and is answered with the next. */
async function obey() {
  const logged = [];
  console.error = console.warn = (...parts) => logged.push(parts.join(" "));
  addEventListener("error", ({ message }) => logged.push(message));
  addEventListener("unhandledrejection", ({ reason }) => logged.push(String(reason)));
  for (let report = {}; ;) {
    const body = JSON.stringify({ ...report, logged: logged.splice(0) });
    const expression = await (await fetch("/next", { method: "POST", body })).text();
    try {
      report = { result: await (0, eval)(expression) };
    } catch (error) {
      report = { error: `${error}\n${error.stack}` };
    }
  }
}

/** @returns `evaluate` and `close`, as `openTestPage` does */
export async function openFirefox({ lastScripts }) {
  const reports = new EventEmitter();
  const server = await serve({
    ...(await testPageRoutes({ lastScripts: [...lastScripts, `(${obey})();`] })),
    "/next": async (request, response) => reports.emit("report", await json(request), response),
  });
  const { port } = server.address();
  const profile = mkdtempSync(join(tmpdir(), "firefox-"));
  const lines = Object.entries(preferences(port)).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
  writeFileSync(join(profile, "user.js"), lines.join("\n"));

  const command = [process.env.FIREFOX_PATH ?? "firefox-esr", "--no-remote", "--profile", profile];
  // Headless Firefox has no WebGL. Its WebGPU borrows Chromium's software Vulkan driver.
  const browser = spawn("xvfb-run", ["-a", ...command, `http://127.0.0.1:${port}/`], {
    env: {
      ...process.env,
      HOME: profile,
      TMPDIR: profile,
      MOZ_CRASHREPORTER_DISABLE: "1",
      VK_ICD_FILENAMES: process.env.VK_ICD_FILENAMES ?? "/usr/lib/chromium/vk_swiftshader_icd.json",
    },
    stdio: "ignore",
    // In a group of its own, so that the display server ends with it.
    detached: true,
  });
  const ended = once(browser, "exit").catch(() => {});
  const gone = ended.then(() => {
    throw new Error("Firefox has stopped or did not start. Install firefox-esr, xvfb and xauth, or set FIREFOX_PATH.");
  });
  const nextReport = () => Promise.race([once(reports, "report"), gone]);

  async function close() {
    if (browser.pid && browser.exitCode === null) process.kill(-browser.pid);
    await ended;
    server.closeAllConnections();
    server.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }

  let [, waiting] = await nextReport().catch(async (error) => {
    await close();
    throw error;
  });
  async function evaluate(expression) {
    waiting.end(expression);
    const [report, response] = await nextReport();
    waiting = response;
    return report;
  }
  return { evaluate, close };
}
