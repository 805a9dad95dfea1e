import { CharacterMaterialError } from "../plugins/index.js";

/** An error's text without the name of the function that threw it, which means nothing to an artist. */
export function problemOf(error: unknown): string {
  if (error instanceof CharacterMaterialError) return error.message.replace(/^.*?: /, "");
  return error instanceof Error ? error.message : String(error);
}

/** Runs `read`, and names the file in whatever it throws. */
export async function naming<T>(name: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw new Error(`"${name}" could not be loaded: ${problemOf(error)}`, { cause: error });
  }
}
