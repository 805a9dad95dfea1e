// The ways out of the page: code, a link and a picture.
import { literal } from "../code/literals.js";
import { sceneCode, shadingCode } from "../code/typeScript.js";
import { locate } from "../files/images.js";
import { mapTextures, toLink } from "../setup.js";
import type { Studio } from "../studio.js";
import { byId, chip, download, element } from "./dom.js";
import { attempt, confirm, tell } from "./notices.js";

const formats = [
  {
    title: "TypeScript",
    file: "dress.ts",
    write: ({ exhibit, setup }: Studio) => shadingCode(exhibit!, setup),
    note: () => "The shading alone, for a model and lights that you already have.",
  },
  {
    title: "Whole scene",
    file: "scene.ts",
    write: ({ exhibit, setup }: Studio) => sceneCode(exhibit!, setup),
    note: () => "With the model, camera and lights: createScene(engine) draws this picture.",
  },
  {
    title: "Look JSON",
    file: "look.json",
    write: ({ exhibit }: Studio) => `${literal(exhibit!.shading!.look, true)}\n`,
    note: ({ setup }: Studio) =>
      "For ApplyLook(root, look), or to drop on this page." +
      (setup.edits.length || setup.groom
        ? " It lacks fur, grooms and changes to the model's own plugins, which the TypeScript has."
        : ""),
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
  const { setup } = studio;
  const urls = new Set(format === formats[1] ? [`${String(setup.lighting.environment)}.hdr`] : []);
  mapTextures(setup, (url) => (urls.add(url), url));
  const links = [...urls]
    .filter(locate)
    .map((url) => [url, decodeURIComponent(url.split("?")[0])])
    .map(([url, name]) => element("a", { href: locate(url), download: name }, name));

  byId("formats").replaceChildren(
    ...formats.map((each) => chip(each.title, each === format, () => showCode(studio, each))),
  );
  byId("code").replaceChildren(...highlight(code));
  byId("code-note").replaceChildren(format.note(studio), links.length ? " Put these beside your page:" : "", ...links);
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
  on("save", async () => download(`${studio.setup.model.replace(/\.\w+$/, "")}.png`, await studio.capture()));
  on("share", async () => {
    history.replaceState(null, "", toLink(studio.setup));
    if (await toClipboard(location.href)) confirm("Link copied. It holds your settings, but none of your files.");
    else tell("Copy the link from the address bar. It holds your settings, but none of your files.");
  });
}
