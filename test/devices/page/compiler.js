// Runs in the test page. Imitates KHR_parallel_shader_compile, which real drivers have and SwiftShader lacks.
import { wrap } from "./wrap.js";

const COMPLETION_STATUS_KHR = 0x91b1;

/** Long enough for several frames, in milliseconds. */
const compileTime = 40;

export const compiler = {
  /** While true, a program is finished only by `finishNext`. */
  isHeld: false,
  /** The programs that are still compiling, oldest first. */
  pending: new Set(),
  /** How often a program was asked for too early. */
  refusals: 0,

  finishNext() {
    this.pending.delete([...this.pending][0]);
  },
};

export function compileInBackground() {
  wrap("getExtension", (call, [name]) => (name === "KHR_parallel_shader_compile" ? { COMPLETION_STATUS_KHR } : call()));
  wrap("linkProgram", (call, [program]) => {
    call();
    compiler.pending.add(program);
    if (!compiler.isHeld) setTimeout(() => compiler.pending.delete(program), compileTime);
  });
  wrap("getProgramParameter", (call, [program, name]) => {
    if (name !== COMPLETION_STATUS_KHR) return call();
    if (compiler.pending.has(program)) compiler.refusals++;
    return !compiler.pending.has(program);
  });
}
