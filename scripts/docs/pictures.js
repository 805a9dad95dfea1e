// npm run pictures -- [name …]
// Renders docs/images. Each file in pictures/ exports a list of strips:
//   name, frames (JSON inputs, one a cell), scene ((stage, frame) => capture, run in the page), and optionally
//   options (for the Stage), columns, setup (module code for the page) and needsAssets.
// A picture that is not drawn on a Stage has only a name and `render`, which gives the Picture.
import { readdirSync } from "node:fs";
import { Picture } from "../../test/support/picture.js";
import { openRenderer } from "../../test/support/renderer.js";

const words = process.argv.slice(2);

async function renderStrip({ frames, scene, options, columns, setup }) {
  const renderer = await openRenderer({ setup });
  try {
    const cells = [];
    for (const frame of frames)
      cells.push(await renderer.run("webgl2", scene, frame, { size: 256, antialias: true, ...options }));
    return Picture.grid(cells, columns);
  } finally {
    await renderer.close();
  }
}

for (const file of readdirSync(new URL("pictures", import.meta.url))) {
  for (const strip of (await import(`./pictures/${file}`)).default) {
    const { name, needsAssets, render = renderStrip } = strip;
    if (words.length && !words.some((word) => name.includes(word))) continue;
    if (needsAssets && !process.env.REAL_ASSETS) {
      console.log(`${name}: skipped without REAL_ASSETS.`);
      continue;
    }
    (await render(strip)).save(`docs/images/${name}.png`);
    console.log(`docs/images/${name}.png`);
  }
}
