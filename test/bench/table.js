// Lays out the result of one benchmark for the terminal.
const figure = (value) =>
  Math.abs(value) >= 100 ? value.toFixed(0) : Math.abs(value) >= 10 ? value.toFixed(1) : value.toFixed(2);
const ms = (value) => value.toFixed(value >= 10 ? 0 : 1);

function ratioLine({ name, value, atMost, atLeast }) {
  const target = atMost ? `at most ${atMost}` : atLeast && `at least ${atLeast}`;
  const isMet = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  return `  ${name}: ${figure(value)}${target ? ` (target ${target}${isMet ? "" : ", missed"})` : ""}`;
}

export function formatResult(heading, times, ratios) {
  const timeLines = Object.entries(times).map(
    ([subject, { setUp, firstFrame, frame }]) =>
      `  ${subject}: set-up ${ms(setUp)}, first frame ${ms(firstFrame)}, steady frame ${ms(frame)} ms`,
  );
  return [heading, ...timeLines, ...ratios.map(ratioLine)].join("\n");
}
