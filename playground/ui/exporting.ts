// The ways out of the page: code, a link and a picture.
import { formatVersion } from "../../src/formatVersion.js";
import { literal } from "../code/literals.js";
import { sceneCode, shadingCode } from "../code/typeScript.js";
import { derive } from "../document/derive.js";
import { saveSetup, textureUrlsOf, toHash } from "../document/setup.js";
import { toPath } from "../files/dropped.js";
import { locate } from "../files/images.js";
import stageText from "../stage.ts?text";
import type { Studio } from "../studio.js";
import { byId, chip, download, element, showChildren } from "./dom.js";
import { attempt, confirm, tell } from "./notices.js";

const derivedOf = ({ setup, exhibit }: Studio) => derive(setup, exhibit!.parts);

const formats = [
  {
    title: "TypeScript",
    file: "dress.ts",
    write: ({ exhibit, setup }: Studio) => shadingCode(exhibit!, setup),
    note: () => "For a model and lights that you already have.",
  },
  {
    title: "Whole scene",
    file: "scene.ts",
    write: ({ exhibit, setup }: Studio) => sceneCode(exhibit!, setup, stageText),
    note: () => "With the model, camera and lights: createScene(engine) draws this picture.",
  },
  {
    title: "Look JSON",
    file: "look.json",
    write: (studio: Studio) => `${literal({ ...derivedOf(studio).look, format: formatVersion }, true)}\n`,
    note: (studio: Studio) =>
      "For ApplyLook(root, look) on any model, or to drop on this page." +
      (derivedOf(studio).ownEdits.length || studio.setup.groom
        ? " It lacks the groom and your edits of what came with the model, which the other tabs have."
        : ""),
  },
  {
    title: "Settings",
    file: "settings.json",
    write: ({ setup }: Studio) => `${literal(saveSetup(setup), true)}\n`,
    note: () => "All your work, without your files. Drop it on this page, with the model or after it, to go on.",
  },
];

/** Comments, strings, keywords and numbers, each as a group. */
const tokens =
  /(\/\/.*|\/\*[^]*?\*\/)|("(?:\\.|[^"\\])*")|\b(import|from|export|const|function|async|await|new|for|of|if|return|class|type)\b|(\b\d[\d.e-]*|\b(?:true|false|null)\b)/;
const tokenClasses = ["", "comment", "string", "keyword", "number"];

const highlight = (code: string) =>
  code
    .split(tokens)
    .flatMap((text, index) => (text ? element("span", { className: tokenClasses[index % 5] }, text) : []));

function showCode(studio: Studio, format: (typeof formats)[number]): void {
  const code = format.write(studio);
  const { setup, images } = studio.work;
  const environment = format === formats[1] ? [`${String(setup.lighting.environment)}.hdr`] : [];
  const links = [...environment, ...textureUrlsOf(setup).filter((url) => code.includes(url))].flatMap((url) => {
    const [href, name] = [locate(url, images), toPath(url.split("?")[0])];
    return href ? element("a", { href, download: name }, name) : [];
  });

  showChildren(
    byId("formats"),
    ...formats.map((each) => chip(each.title, each === format, () => showCode(studio, each))),
  );
  byId("code").replaceChildren(...highlight(code));
  byId("code-note").replaceChildren(format.note(studio), links.length ? " It needs these beside it:" : "", ...links);
  byId("download").onclick = () => download(format.file, new Blob([code]));
  const copy = byId("copy");
  copy.textContent = "Copy";
  copy.onclick = async () => {
    getSelection()!.selectAllChildren(byId("code"));
    copy.textContent = (await toClipboard(code)) ? "Copied" : "Press Ctrl+C";
  };
}

/** The clipboard is closed to pages that are not served over https or from localhost. */
async function toClipboard(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function connectExporting(studio: Studio): void {
  const on = (id: string, action: () => unknown) => (byId(id).onclick = () => studio.exhibit && attempt(action));
  on("get-code", () => {
    showCode(studio, formats[0]);
    byId<HTMLDialogElement>("code-dialog").showModal();
  });
  on("save", async () => download(`${studio.setup.model.replace(/\.\w+$/, "")}.png`, await studio.display.capture()));
  on("share", async () => {
    // Not in the address bar, where it would go stale with the next edit.
    const link = new URL(toHash(studio.setup), location.href).href;
    if (await toClipboard(link)) return confirm("Link copied. It holds your settings, but none of your files.");
    const field = element("input", { value: link, readOnly: true, ariaLabel: "Link" });
    tell("Copy this link. It holds your settings, but none of your files.", field);
    field.select();
  });
}
