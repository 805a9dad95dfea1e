// Places in Babylon's shaders for a pixel that looks up its shadows and maps elsewhere on its triangle.
import { maxLights, type Insertion } from "./anchors.js";

/**
 * Under `define`, has each pixel look up its shadows where its triangle is `pixels` away on the screen: a vec2 global,
 * in the axes of the derivatives. Point lights, whose maps are cubes, are left as they are.
 */
export function shadowShiftInsertions(define: string, pixels: string, wgsl: boolean): Insertion[] {
  const [dx, dy] = wgsl ? ["dpdx", "dpdy"] : ["dFdx", "dFdy"];
  const shifted = (value: string) => `${value}+${dx}(${value})*${pixels}.x+${dy}(${value})*${pixels}.y`;
  // WGSL's inputs are a private copy. GLSL's are read-only, but a local of the same name hides them.
  const shift = (type: string, name: string) =>
    wgsl ? `fragmentInputs.${name}=${shifted(`fragmentInputs.${name}`)};` : `${type} ${name}=${shifted(name)};`;
  const shiftCascades = (type: string, name: string, x: number) => {
    if (wgsl) return [0, 1, 2, 3].map((cascade) => shift(type, `${name}_${cascade}`)).join("");
    const count = `SHADOWCSMNUM_CASCADES${x}`;
    return `${type} cm${name}[${count}];for(int i=0;i<${count};i++){cm${name}[i]=${shifted(`${name}[i]`)};}${type} ${name}[${count}]=cm${name};`;
  };
  return Array.from({ length: maxLights }, (_, x) => {
    const both = (write: typeof shiftCascades) =>
      write("vec4", `vPositionFromLight${x}`, x) + write("float", `vDepthMetric${x}`, x);
    const code = `#if defined(${define}) && defined(SHADOW${x}) && !defined(SHADOWCUBE${x})
#ifdef SHADOWCSM${x}\n${both(shiftCascades)}\n#else\n${both(shift)}\n#endif\n#endif\n`;
    return { file: "lightFragment", anchor: `CUSTOM_LIGHT${x}_COLOR`, code };
  });
}

/** Under `define`, copies the UVs of the albedo texture to a vec2 global before any hook runs. */
export const albedoUvInsertion = (define: string, variable: string, wgsl: boolean): Insertion => ({
  file: "pbrPixelShader",
  anchor: "CUSTOM_FRAGMENT_MAIN_BEGIN",
  code: `#if defined(${define}) && defined(ALBEDO)\n${variable}=${wgsl ? "fragmentInputs." : ""}vAlbedoUV;\n#endif\n`,
});
