import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import { GetClass } from "@babylonjs/core/Misc/typeStore.js";
import { requestUvs } from "../../src/babylon/stockDefines.js";
import { reportError } from "../../src/errors.js";
import { findFeature } from "../../src/features/registry.js";
import { requestVertexColors } from "../../src/plugin/vertexColors.js";
import type { ParameterTable, Values } from "../../src/parameters/parameter.js";
import { CharacterPlugin, RegisterPlugin, type PluginOptions } from "../../src/plugin/characterPlugin.js";
import type { ShaderRequest } from "../../src/plugin/shaderFeature.js";
import { translatePlugin } from "./definition.js";
import { checkSource, refuse, type PluginSource } from "./source.js";

/** A plugin of a class that `DefinePlugin` made. It has a property for each parameter. */
export type DefinedPlugin<Table extends ParameterTable> = CharacterPlugin<Table> & Values<Table>;

/** A class that `DefinePlugin` made. */
export type DefinedPluginClass<Table extends ParameterTable> = new (
  material: Material,
  options?: PluginOptions<Table>,
) => DefinedPlugin<Table>;

/**
 * Makes a plugin class from a table of parameters and GLSL text. The text is checked and translated for WebGPU at
 * once, and a mistake throws with its line. A later definition of the same name takes over in saved scenes and looks.
 */
export function DefinePlugin<Table extends ParameterTable = Record<never, never>>(
  source: PluginSource<Table>,
): DefinedPluginClass<Table> {
  checkSource(source);
  const { name, prefix } = source;
  const earlier = GetClass(`BABYLON.${name}`) as object | undefined;
  if (earlier && !("isUserDefined" in earlier))
    refuse(source, "Babylon or this package has that name. Choose another.");
  const rival = findFeature(prefix);
  if (rival && !rival.type?.isUserDefined) refuse(source, `${rival.name} has the prefix "${prefix}". Choose another.`);
  const { definition, attributes, readsUvs, readsColors } = translatePlugin(source);

  class Plugin extends CharacterPlugin {
    /** A property, since a page that loads the script again has classes from several copies of this module. */
    static readonly isUserDefined = true;

    constructor(material: Material, options?: PluginOptions<ParameterTable>) {
      super(material, definition, options);
    }

    prepare(request: ShaderRequest): void {
      const { mesh } = request;
      if (readsUvs) requestUvs(request.defines);
      if (readsColors) requestVertexColors(request);
      for (const kind of attributes) {
        request.attributes.add(kind);
        if (mesh.isVerticesDataPresent(kind)) continue;
        reportError(this, name, `mesh "${mesh.name}" lacks the attribute "${kind}". Add it with setVerticesData.`);
      }
    }

    /** Babylon makes a clone's plugin by name, which may since have been defined again. */
    override copyTo(plugin: MaterialPluginBase): void {
      if (plugin instanceof Plugin) return super.copyTo(plugin);
      plugin.dispose();
      new Plugin((plugin as CharacterPlugin).material, this.parameters.copy());
    }
  }
  Object.defineProperty(Plugin, "name", { value: name });
  RegisterPlugin(Plugin, { ...definition, prefix });
  return Plugin as unknown as DefinedPluginClass<Table>;
}
