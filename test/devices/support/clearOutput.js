// Jest's global set-up.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../support/bundles.js";

/** Holds this run's usual pictures, which its workers share, and the evidence for its failures. */
export const output = join(root, "out/devices");

export default () => rmSync(output, { recursive: true, force: true });
