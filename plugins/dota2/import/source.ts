import { CharacterMaterialError, describeValue } from "../../../src/errors.js";

/** A file that is read only if a material needs it. */
export interface Source {
  /** The path or URL, as reports and errors show it. */
  readonly name: string;
  read(maxBytes: number): Promise<Uint8Array>;
  /** The image is upside down. */
  flipY?: boolean;
  /** Where a normal map's green points, once the image is upright. */
  green?: "up" | "down";
}

/** A file that the user picked or dropped, a URL, or a URL under another name. */
export type FileInput = File | string | URL | { name: string; url: string };

export const owner = "Dota 2 import";

/** Throws for a file, a material or an argument. */
export function fail(problem: string): never {
  throw new CharacterMaterialError(owner, problem);
}

/** The text that `fail` was given. */
export const problemOf = (error: CharacterMaterialError): string => error.message.slice(owner.length + 2);

export function checkBytes(name: string, bytes: number, maxBytes: number): void {
  if (bytes > maxBytes) fail(`"${name}" is over the limit of ${maxBytes >> 20} MB. Pass a smaller file.`);
}

async function download(name: string, url: string, maxBytes: number): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  let bytes = 0;
  // Counted as it comes, since servers need not state a length.
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      checkBytes(name, (bytes += chunk.length), maxBytes);
      controller.enqueue(chunk);
    },
  });
  try {
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } finally {
    // Browsers replace the stream's error with their own.
    checkBytes(name, bytes, maxBytes);
  }
}

/** A URL's path as it would read on disk. */
export const pathOf = (url: string): string =>
  url
    .replace(/[?#].*/s, "")
    .replace(/(%[\da-f]{2})+/gi, (codes) =>
      new TextDecoder().decode(Uint8Array.from(codes.slice(1).split("%"), (code) => parseInt(code, 16))),
    );

export function toSource(input: FileInput): Source {
  const isUrl = typeof input === "string" || input instanceof URL;
  const file = (isUrl ? { name: pathOf(String(input)), url: String(input) } : input) as Partial<File> & {
    url?: string;
  };
  const name = file?.webkitRelativePath || file?.name;
  if (typeof name !== "string" || !(file.url || file.arrayBuffer)) {
    fail(`each file must be a File, a URL or { name, url }, not ${describeValue(input)}.`);
  }
  const read = async (maxBytes: number) => {
    try {
      const blob = file.url ? await download(name, file.url, maxBytes) : (file as File);
      checkBytes(name, blob.size, maxBytes);
      return new Uint8Array(await blob.arrayBuffer());
    } catch (error) {
      if (error instanceof CharacterMaterialError) throw error;
      return fail(`"${name}" could not be read (${(error as Error).message}). Check its path.`);
    }
  };
  return { name, read };
}
