// Sliders and first values that suit the model and the view, where a declaration cannot know them.
import type { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import type { Parameter, ParameterTable } from "../src/parameters/parameter.js";
import type { Options } from "./document/setup.js";
import { round } from "./optionValues.js";

type Optional = Parameter & { suggest?(): unknown };

/** These are in world units, and declared for a model of size 1. */
const lengths = ["fur.length", "groom.width", "outline.maxDistance", "outline.depthOffset"];

const scaled = (parameter: Optional, factor: number): Optional => ({
  ...parameter,
  range: [round(parameter.range![0] * factor), round(parameter.range![1] * factor)],
  suggest: parameter.suggest && (() => round((parameter.suggest!() as number) * factor)),
});

/** What the line's width is measured against. */
export interface Measures {
  /** The model's longest side, in world units. */
  readonly size: number;
  /** How much its meshes are scaled. */
  readonly scale: number;
}

/** The widest line on the slider. In pixels it is as declared; 2% of the view or the model is about as wide. */
const widestLine = (units: unknown, { size, scale }: Measures) =>
  ({ viewport: 0.02, world: 0.02 * size, object: (0.02 * size) / scale })[units as string];

/** @param values the feature's present ones */
export function fitTable(key: string, table: ParameterTable, values: Options, measures: Measures): ParameterTable {
  const fit = (name: string, parameter: Optional) => {
    const widest = `${key}.${name}` === "outline.width" && widestLine(values.units, measures);
    if (widest) return { ...parameter, range: [0, round(widest)] };
    return lengths.includes(`${key}.${name}`) ? scaled(parameter, measures.size) : parameter;
  };
  return Object.fromEntries(Object.entries(table).map(([name, each]) => [name, fit(name, each)])) as ParameterTable;
}

/** The width in other units that draws the same line in the present view. */
export function convertWidth(values: Options, units: unknown, camera: ArcRotateCamera, { scale }: Measures): number {
  const {
    width = 2,
    units: from = "pixels",
    maxDistance,
  } = values as { width?: number; units?: string; maxDistance?: number };
  // Beyond maxDistance, a line in pixels or viewports shrinks with the object.
  const viewport = 2 * Math.min(camera.radius, maxDistance ?? Infinity) * Math.tan(camera.fov / 2);
  const inWorld: Record<string, number> = {
    pixels: viewport / camera.getEngine().getRenderHeight(),
    viewport,
    world: 1,
    object: scale,
  };
  return +((width * inWorld[from]) / inWorld[units as string]).toPrecision(3);
}

/** The declared limits of a groom are far beyond what a page can grow between two moves of a slider. */
export function fitGrowth(table: ParameterTable, size: number): ParameterTable {
  // Roots cover about the square of the hair's size.
  const perArea = (count: number) => round(count / size ** 2);
  const fitted: Record<string, Partial<Optional>> = {
    count: { range: [10, 200_000] },
    density: { range: [perArea(100), perArea(200_000)], suggest: () => perArea(20_000) },
    pointCount: { range: [2, 64] },
    seed: { range: [0, 100] },
  };
  return Object.fromEntries(Object.entries(table).map(([name, each]) => [name, { ...each, ...fitted[name] }]));
}
