// The user's files, and what each kind is for.
import { ParseDota2TextureName } from "../../plugins/index.js";

/** A file with its path inside what was dropped. */
export interface Dropped {
  readonly file: File;
  readonly path: string;
}

const extensions = {
  model: /\.(vrm|glb|gltf|fbx|obj)$/i,
  groom: /\.(tfx|hair|usd[acz]?|abc)$/i,
  clip: /\.vrma$/i,
  image: /\.(png|jpe?g|webp|avif|bmp|gif|tga)$/i,
  heroMaterial: /\.(vmat|vmt)$/i,
  json: /\.json$/i,
};

export type Kind = keyof typeof extensions;

export const isOfKind = (kind: Kind, name: string): boolean => extensions[kind].test(name);

export const ofKind = (kind: Kind, files: readonly Dropped[]): Dropped[] =>
  files.filter(({ path }) => isOfKind(kind, path));

/** The best first: glTF before other formats, and then the largest, since small ones are mostly props or clips. */
export function modelsOf(files: readonly Dropped[]): Dropped[] {
  const rank = ({ path }: Dropped) => +/\.(fbx|obj)$/i.test(path);
  return ofKind("model", files).sort((a, b) => rank(a) - rank(b) || b.file.size - a.file.size);
}

export const heroTextureOf = ({ path }: Dropped) =>
  /\.(tga|png)$/i.test(path) ? ParseDota2TextureName(path) : undefined;

/** Any model may have a "_color" and a "_normal" image. Masks, warps and material files mark a hero. */
export const isHeroFolder = (files: readonly Dropped[]): boolean =>
  files.some((each) => isOfKind("heroMaterial", each.path) || /mask|warp/i.test(heroTextureOf(each)?.slot ?? ""));

export function heroSetsOf(files: readonly Dropped[]): string[] {
  const parsed = files.flatMap((each) => heroTextureOf(each) ?? []);
  const colors = parsed.filter(({ slot }) => slot === "color");
  return [...new Set((colors.length ? colors : parsed).map(({ set }) => set))];
}

/** What the page and its links call the model that these files make. */
export const modelNameOf = (files: readonly Dropped[]): string =>
  (modelsOf(files).at(0) ?? ofKind("groom", files).at(0))?.file.name ?? (heroSetsOf(files).at(0) || "textures");

/** Exporters leave a "%" that starts no escape as it is. */
export const toPath = (url: string): string =>
  url.replace(/(%[\da-f]{2})+/gi, (escaped) => new URLSearchParams(`_=${escaped}`).get("_")!);

const stepsOf = (path: string) => path.normalize().toLowerCase().split(/[\\/]/).reverse();

/** The file of that name whose path ends most like `url`, since exporters differ in case, slashes and folders. */
export function findFile(url: string, files: readonly Dropped[]): Dropped | undefined {
  const wanted = stepsOf(toPath(url));
  let best: { file?: Dropped; likeness: number } = { likeness: 0 };
  for (const file of files) {
    const likeness = [...stepsOf(file.path), "/"].findIndex((step, index) => step !== wanted[index]);
    if (likeness > best.likeness) best = { file, likeness };
  }
  return best.file;
}

/** The file's URL in the copied code, for a page that lies beside what was dropped. */
export const urlOf = ({ path }: Pick<Dropped, "path">): string => path.split("/").map(encodeURIComponent).join("/");

/** A few names for a message. */
export function listNames(names: readonly string[], most = 4): string {
  const listed = names.slice(0, most).map((name) => `"${name}"`);
  return listed.join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}
