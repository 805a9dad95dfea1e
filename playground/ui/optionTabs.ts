// The tabs that show plain tables of the setup: lighting, and the groom.
import { motionSettings } from "../../plugins/hairMotion/parameters.js";
import type { ParameterTable } from "../../src/parameters/parameter.js";
import { withOptions } from "../document/edits.js";
import { isSame, type Options } from "../document/setup.js";
import { groomChanges, tablesOf } from "../growing.js";
import { lightingParameters } from "../lightingParameters.js";
import { movingParameters } from "../motion.js";
import type { Studio } from "../studio.js";
import { fitGrowth } from "../tables.js";
import { byId, element } from "./dom.js";
import { attempt } from "./notices.js";
import { Rows, type RowsState } from "./rows.js";
import { offerTab } from "./tabs.js";

/** The rows of one of the setup's sets of options. A reset goes back to what the model was first shown with. */
export function optionRows(
  studio: Studio,
  field: "lighting" | "groom" | "motion" | "avatar" | "expressions",
  [tableName, table]: [string, ParameterTable],
  toChanges = (name: string, value: unknown): Options => ({ [name]: value }),
): RowsState {
  const values = studio.setup[field] ?? {};
  const first = studio.exhibit!.firstSetup[field] ?? {};
  const change = (name: string, value: unknown) => {
    const changes = toChanges(name, value === undefined ? first[name] : value);
    const control = `${field} ${name}`;
    attempt(() => studio.change((setup) => ({ [field]: withOptions(setup[field] ?? {}, changes) }), { control }));
  };
  return { tableName, table, values, change, isEdited: (name) => !isSame(values[name], first[name]) };
}

export function connectLightingTab(studio: Studio): void {
  const rows = new Rows();
  byId("lighting").append(rows.element);
  studio.onChanged.add(() => rows.show(optionRows(studio, "lighting", ["lightingParameters", lightingParameters])));
}

export function connectGroomTab(studio: Studio): void {
  const lists: Rows[] = [];
  const [growth, moves, motion] = [element("div"), new Rows(), new Rows()];
  byId("groom").append(growth, element("h2", {}, "Motion"), moves.element, motion.element);
  let size = { model: "", value: 1 };
  studio.onChanged.add(() => {
    const { hair } = studio.exhibit!.loaded;
    const { groom, model } = studio.setup;
    offerTab("groom", !!hair);
    if (!hair) return;
    // Measured once, since each growth differs a little, and would move the sliders' ends.
    if (size.model !== model)
      size = { model, value: 2 * Math.max(...hair.getBoundingInfo().boundingBox.extendSize.asArray()) };
    moves.show(optionRows(studio, "motion", ["movingParameters", movingParameters]));
    motion.show(optionRows(studio, "motion", ["motionSettings", motionSettings]));
    motion.element.hidden = studio.setup.motion.moves === false;
    Object.entries(tablesOf(groom!)).forEach(([name, table], index) => {
      if (!lists[index]) growth.append((lists[index] = new Rows()).element);
      lists[index].show(optionRows(studio, "groom", [name, fitGrowth(table, size.value)], groomChanges));
    });
  });
}
