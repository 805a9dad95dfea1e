// Opens a profile's page, and calls the functions of page/device.js in it.
import { bundleForPage } from "../../support/bundles.js";
import { yukselFile } from "../../support/groomFiles.js";
import { revive } from "../../support/picture.js";
import { openTestPage } from "../../support/testPage.js";
import { avatarFile } from "../../support/vrmFiles.js";
import { guides } from "../page/bodies.js";
import { installBabylon } from "./babylonVersions.js";
import { openFirefox } from "./firefox.js";

const smile = (_, vrm, { body }) =>
  (vrm.expressions = { preset: { happy: { morphTargetBinds: [{ node: body, index: 39, weight: 1 }] } } });

/** What actors load. */
const files = {
  avatar: [...avatarFile(smile, { morphs: 40, hasTextures: true })],
  hair: [...yukselFile(guides, { colors: guides.flat().flatMap((_, at) => [0.9, 0.1 + (at % 4) / 5, 0.2]) })],
};

export async function openDevice({ device = {}, browser, isFirefox, babylon }) {
  const setup = `import * as device from "./test/devices/page/device.js";
    window.device = device;
    device.imitate(${JSON.stringify(device)}, ${JSON.stringify(files)});`;
  const options = {
    ...browser,
    lastScripts: [await bundleForPage(setup)],
    babylonFrom: babylon && installBabylon(babylon),
  };
  const { evaluate, close } = await (isFirefox ? openFirefox : openTestPage)(options);

  /** Fails on any console error or warning. */
  async function call(name, input) {
    const { result, error, logged } = await evaluate(`device.${name}(${JSON.stringify(input)})`);
    const problems = [...new Set([error ?? [], logged].flat())];
    if (!problems.length) return revive(result);
    await evaluate("device.dropEngine()");
    throw new Error(
      problems
        .slice(0, 3)
        .map((line) => line.slice(0, 400))
        .join("\n"),
    );
  }
  return { call, close };
}
