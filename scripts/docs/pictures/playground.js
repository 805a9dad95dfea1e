import { Picture } from "../../../test/support/picture.js";
import {
  openTab,
  press,
  resizeView,
  savePicture,
  settle,
  startServer,
  toPicture,
} from "../../../test/support/playground.js";

const onPage = (viewport, render) => async () => {
  const server = await startServer();
  const { page, problems, close } = await openTab(server.origin, viewport);
  try {
    page.setDefaultTimeout(120_000);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(server.origin);
    const picture = await render(page);
    if (problems.length) throw new Error(`The page logged:\n${problems.join("\n")}`);
    return picture;
  } finally {
    await close();
    server.stop();
  }
};

/** Averages each square of four pixels, which smooths what multisampling leaves of thin lines and strands. */
function halve({ width, height, data }) {
  const bytes = new Uint8Array(data.length / 4).map((_, index) => {
    const [pixel, channel] = [index >> 2, index & 3];
    const start = 8 * (Math.floor((2 * pixel) / width) * width + (pixel % (width / 2))) + channel;
    return (data[start] + data[start + 4] + data[start + 4 * width] + data[start + 4 * width + 4] + 2) / 4;
  });
  return new Picture(width / 2, height / 2, bytes);
}

/** The page also shows these as its gallery's thumbnails. */
async function gallery(page) {
  await resizeView(page, 600, 760);
  const cells = [];
  for (const tile of await page.locator("#gallery button:not(#yours)").all()) {
    await tile.dispatchEvent("click");
    cells.push(halve(await savePicture(page)));
  }
  return Picture.grid(cells);
}

async function screenshot(page) {
  await settle(page);
  await press(page, "Compare");
  await settle(page);
  // The time of a software renderer would mislead.
  await page.locator("#statistics").evaluate(({ style }) => (style.visibility = "hidden"));
  return toPicture(await page.screenshot());
}

export default [
  { name: "gallery", render: onPage({ width: 900, height: 600 }, gallery) },
  { name: "playground", render: onPage({ width: 1280, height: 760 }, screenshot) },
];
