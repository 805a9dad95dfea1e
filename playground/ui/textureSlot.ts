import { matcaps } from "../files/builtIn.js";
import { findImage } from "../document/work.js";
import { snapshot } from "../files/drop.js";
import { toPath, urlOf, type Dropped } from "../files/dropped.js";
import { checkTextureFile, locate } from "../files/images.js";
import type { Control } from "./controls.js";
import { button, element } from "./dom.js";
import { gradientEditor, starterRamp, type Ramp } from "./gradient.js";
import { attempt } from "./notices.js";

type Source = string | { ramp?: Ramp; bake?: boolean; name?: string } | null;

function describe(value: Source): string {
  if (typeof value !== "string") return value?.bake ? "Baked" : (value?.name ?? "Drop image");
  return value.startsWith("data:") ? "Embedded" : toPath(value.split("?")[0]);
}

function withPicture(target: HTMLElement, url: string, images: readonly Dropped[] = []): HTMLElement {
  const src = !/\.tga(\?|$)/i.test(url) && locate(url, images);
  if (src) target.prepend(element("img", { src, alt: "" }));
  return target;
}

/** Another slot may have another image of the same name, and code cannot serve both under it. */
function freeName(name: string, current: Source, images: readonly Dropped[]): string {
  const own = typeof current === "string" ? findImage(current, images) : undefined;
  for (let copy = 1; ; copy++) {
    const path = copy > 1 ? name.replace(/(?=\.\w+$)/, `-${copy}`) : name;
    if ((findImage(urlOf({ path }), images) ?? own) === own) return path;
  }
}

/** Takes an image by drop or by dialog. A slot for a ramp also offers a gradient. */
export function textureSlot({ parameter, label, value, getImages, set, replace }: Control<Source>): HTMLElement[] {
  const { lookup, shape, isColor } = parameter.texture!;
  const clear = button("×", () => replace(null), { ariaLabel: `Clear ${label.toLowerCase()}`, className: "quiet" });
  if (typeof value === "object" && value?.ramp)
    return [gradientEditor(label, value.ramp, (ramp) => set({ ramp })), clear];
  if (shape !== "2d") {
    const slot = button(value ? describe(value) : "From a texture folder", () => {}, {
      className: "slot",
      disabled: true,
    });
    return value ? [slot, clear] : [slot];
  }

  const add = async (file: File) => {
    await checkTextureFile(file);
    const image = { file: await snapshot(file), path: freeName(file.name, value, getImages()) };
    replace(urlOf(image), image);
  };
  const take = (file?: File) => file && attempt(() => add(file));
  const accept = ".png,.jpg,.jpeg,.webp,.avif,.bmp,.gif,.tga";
  const picker = element("input", { type: "file", accept, onchange: () => take(picker.files![0]) });
  const slot = button("", () => picker.click(), { className: value ? "slot" : "slot empty", ariaLabel: label });
  slot.append(element("span", {}, describe(value)));
  slot.ondragenter = slot.ondragleave = ({ type }) => slot.classList.toggle("over", type === "dragenter");
  slot.ondrop = (event) => {
    // The page's own handler leaves a drop that is already taken.
    event.preventDefault();
    slot.classList.remove("over");
    take(event.dataTransfer!.files[0]);
  };

  const result = [typeof value === "string" ? withPicture(slot, value, getImages()) : slot];
  if (lookup === "table")
    result.push(button("Gradient", () => replace({ ramp: starterRamp }), { ariaLabel: `${label} as a gradient` }));
  if (value) result.push(clear);
  // A colour picture that no UVs place is a matcap.
  if (lookup === "free" && isColor) {
    const choices = matcaps.map((url) =>
      withPicture(
        button("", () => replace(url), { ariaLabel: url }),
        url,
      ),
    );
    result.push(element("div", { className: "matcaps" }, ...choices));
  }
  return result;
}
