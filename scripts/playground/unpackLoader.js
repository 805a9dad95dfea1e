// A webpack loader that turns a module of @pmndrs/assets, which holds a data URL, into a file that Babylon reads.
import { FloatType } from "three";
import { EXRLoader } from "three/addons/loaders/EXRLoader.js";

/** Babylon cannot read these EXRs' DWA compression. Ward 1991, "Real Pixels": three mantissas share an exponent. */
function exrToRadiance(bytes) {
  const { width, height, data } = new EXRLoader().setDataType(FloatType).parse(new Uint8Array(bytes).buffer);
  const channels = data.length / (width * height);
  const pixels = Buffer.alloc(width * height * 4);
  for (let index = 0; index < width * height; index++) {
    // three gives the bottom row first.
    const start = channels * ((height - 1 - Math.floor(index / width)) * width + (index % width));
    const rgb = [0, 1, 2].map((channel) => Math.max(data[start + channel], 0));
    const exponent = Math.floor(Math.log2(Math.max(...rgb, 1e-9))) + 1;
    pixels.set([...rgb.map((value) => value * 2 ** (8 - exponent)), exponent + 128], 4 * index);
  }
  return Buffer.concat([Buffer.from(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`), pixels]);
}

export default function unpackLoader(source) {
  const [, type, base64] = /data:([\w/]+);base64,([\w+/=]+)/.exec(source);
  const bytes = Buffer.from(base64, "base64");
  return type.endsWith("exr") ? exrToRadiance(bytes) : bytes;
}
