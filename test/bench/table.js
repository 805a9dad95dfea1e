// Lays out the results of run.js as the table of docs/performance.md.
export const interfaces = ["webgl2 es", "webgl2 script", "webgpu es", "webgpu script"];
const headings = ["Subject or ratio", "WebGL2, ES", "WebGL2, script", "WebGPU, ES", "WebGPU, script", "Target"];

const figure = (value) =>
  Math.abs(value) >= 100 ? value.toFixed(0) : Math.abs(value) >= 10 ? value.toFixed(1) : value.toFixed(2);
const ms = (value) => value.toFixed(value >= 10 ? 0 : 1);
const row = (...cells) => `| ${headings.map((_, index) => cells[index] ?? "").join(" | ")} |`;
const isMet = ({ value, atMost, atLeast }) => value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);

function ratioRow(ratios) {
  const { name, atMost, atLeast } = ratios.find(Boolean);
  const cells = ratios.map((ratio) => ratio && figure(ratio.value) + (isMet(ratio) ? "" : " ✗"));
  return row(`_${name}_`, ...cells, atMost ? `≤ ${atMost}` : atLeast && `≥ ${atLeast}`);
}

/** @param results { "benchmark, input": { "backend build": { times, ratios } } } */
export function formatTable(results) {
  const rows = Object.entries(results).flatMap(([name, byInterface]) => {
    const runs = interfaces.map((key) => byInterface[key]);
    const { times, ratios } = runs.find(Boolean);
    const timing = (time) => time && [time.setUp, time.firstFrame, time.frame].map(ms).join(" / ");
    return [
      row(`**${name}**`),
      ...Object.keys(times).map((subject) => row(subject, ...runs.map((run) => timing(run?.times[subject])))),
      ...ratios.map((_, index) => ratioRow(runs.map((run) => run?.ratios[index]))),
    ];
  });
  return [row(...headings), row(...headings.map(() => "-")), ...rows].join("\n");
}
