// The page's one document. The picture, the panel, the code, the link and the saved files all derive from it.
import { findFile, type Dropped } from "../files/dropped.js";
import { textureUrlsOf, type Setup } from "./setup.js";

/** Never changed in place, so the history can keep every version. */
export interface Work {
  /** The model with all that belongs to it. There are none for a gallery scene, or a link that waits for its model. */
  readonly files: readonly Dropped[];
  /** Those that the setup's texture slots name. */
  readonly images: readonly Dropped[];
  readonly setup: Setup;
}

/** Work whose model has yet to fill in the rest of the setup. */
export interface Draft extends Omit<Work, "setup"> {
  readonly setup: Partial<Setup> & Pick<Setup, "model">;
}

export const withSetup = (work: Work, changes: Partial<Setup>): Work => ({
  ...work,
  setup: { ...work.setup, ...changes },
});

export const areSameFiles = (a: readonly Dropped[], b: readonly Dropped[]): boolean =>
  a.length === b.length && a.every(({ file }, index) => file === b[index].file);

/** A file's name without what browsers and file managers add to a copy of it. */
const originalName = (name: string) =>
  name
    .normalize()
    .toLowerCase()
    .replace(/( ?\(\d+\)|( -)? copy( \d+)?)+(?=\.\w+$)/, "");

export const isSameModel = (a: string, b: string): boolean => originalName(a) === originalName(b);

/** The work with those of `offered` that its slots name, in place of earlier images of the same names. */
export function withImages<Some extends Draft>(work: Some, offered: readonly Dropped[]): Some {
  const found = textureUrlsOf(work.setup).flatMap(
    (url) => findImage(url, offered) ?? findImage(url, work.images) ?? [],
  );
  return { ...work, images: [...new Set(found)] };
}

/** A look may give a texture's URL a query. */
export const findImage = (url: string, images: readonly Dropped[]): Dropped | undefined =>
  findFile(url.split("?")[0], images);
