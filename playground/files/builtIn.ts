// Files that are copied beside the page, so that it needs no network.
import dracoBinary from "@babylonjs/core/assets/Draco/draco_decoder_gltf.wasm?file";
import dracoScript from "@babylonjs/core/assets/Draco/draco_wasm_wrapper_gltf.js?file";
import meshopt from "@babylonjs/core/assets/meshopt/meshopt_decoder.js?file";
import { DracoDecoder } from "@babylonjs/core/Meshes/Compression/dracoDecoder.js";
import { MeshoptCompression } from "@babylonjs/core/Meshes/Compression/meshoptCompression.js";
import apartment from "@pmndrs/assets/hdri/apartment.exr.js";
import city from "@pmndrs/assets/hdri/city.exr.js";
import night from "@pmndrs/assets/hdri/night.exr.js";
import park from "@pmndrs/assets/hdri/park.exr.js";
import studio from "@pmndrs/assets/hdri/studio.exr.js";
import sunset from "@pmndrs/assets/hdri/sunset.exr.js";
import pearl from "@pmndrs/assets/matcaps/0120.webp.js";
import sheen from "@pmndrs/assets/matcaps/0180.webp.js";
import clay from "@pmndrs/assets/matcaps/0215.webp.js";
import steel from "@pmndrs/assets/matcaps/0265.webp.js";
import lacquer from "@pmndrs/assets/matcaps/0270.webp.js";
import brass from "@pmndrs/assets/matcaps/0275.webp.js";

export const matcaps: string[] = [brass, steel, lacquer, pearl, clay, sheen];

export const builtInFiles = [apartment, city, night, park, studio, sunset, ...matcaps];

DracoDecoder.DefaultConfiguration = { wasmUrl: dracoScript, wasmBinaryUrl: dracoBinary };
MeshoptCompression.Configuration = { decoder: { url: meshopt } };
