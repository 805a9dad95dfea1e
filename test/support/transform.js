// Jest's transformer. It only strips types, which `npm run lint` checks.
import { transformSync } from "esbuild";

export default {
  process: (source, sourcefile) =>
    transformSync(source, { loader: "ts", target: "es2022", sourcemap: "both", sourcefile }),
};
