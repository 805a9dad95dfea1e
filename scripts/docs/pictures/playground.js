import { Picture } from "../../../test/support/picture.js";
import { openTab, press, savePicture, settle, startServer, toPicture } from "../../../test/support/playground.js";

const onPage = (viewport, render) => async () => {
  const server = await startServer();
  const { page, close } = await openTab(server.origin, viewport);
  try {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(server.origin);
    return await render(page);
  } finally {
    await close();
    server.stop();
  }
};

/** The page shows these as its gallery's thumbnails. */
async function gallery(page) {
  await page.locator("#view").evaluate(({ style }) => Object.assign(style, { width: "200px", height: "200px" }));
  const cells = [];
  for (const tile of await page.locator("#gallery button").all()) {
    await tile.dispatchEvent("click");
    cells.push(await savePicture(page));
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
