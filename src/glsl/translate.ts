// Checks GLSL ES 3.00 and translates it to WGSL, in one pass. The shader build and DefinePlugin both use it.
import { checkCalls, readFunction } from "./functions.js";
import { macroConstant } from "./macros.js";
import { Reader, type TranslationOptions } from "./reader.js";
import {
  builtInVariables,
  readExtern,
  readInterface,
  startsInterface,
  type InterfaceVariable,
} from "./stageInterface.js";
import { Scope, type Named, type Overload } from "./symbols.js";
import { indent, printTokens } from "./tokens.js";
import { readDeclarators, readTypeOrStruct } from "./variables.js";

export interface Translation {
  /** The text without comments and macros, and with the same names as the WGSL. */
  readonly glsl: string;
  readonly wgsl: string;
  /** What another text needs as its `declarations` to use this one. */
  readonly declarations: string;
  /** The names at the top level, apart from those that are `extern`. */
  readonly names: ReadonlyMap<string, Named>;
  readonly functions: ReadonlySet<Overload>;
  readonly interface: readonly InterfaceVariable[];
  /** The names of `declarations` that the text uses. */
  readonly used: ReadonlySet<string>;
  /** What the text assigns to, such as `cmSurface.albedo`, and "discard" if it does that. */
  readonly written: ReadonlySet<string>;
}

function readItems(reader: Reader, source: string): Translation {
  const [glsl, wgsl, declarations]: string[][] = [[], [], []];
  const functions = new Set<Overload>();
  const variables: InterfaceVariable[] = [];
  const externs = new Set<string>();
  reader.open(source);

  while (reader.peek()) {
    const start = reader.at;
    const written = () => reader.tokens.slice(start, reader.at);
    const spelled = (tokens = written()) =>
      tokens.map(({ text, output }) => (text === macroConstant ? output : text)).join(" ");
    const directive = reader.acceptDirective();
    if (directive) {
      glsl.push(directive);
      wgsl.push(directive);
    } else if (reader.accept("extern")) {
      if (reader.options.nameGlobal && reader.scopes.length > 1) reader.fail('"extern" is not part of GLSL.');
      readExtern(reader);
      externs.add(written()[reader.tokens[start + 1].text === "const" ? 3 : 2].text);
      declarations.push(spelled());
    } else if (reader.accept("precision")) {
      while (reader.take().text !== ";");
      // A lower precision would apply to all the code that follows, Babylon's too.
      if (written()[1].text === "highp") glsl.push(spelled().replace(" ;", ";"));
    } else if (startsInterface(reader.peek())) {
      for (const variable of readInterface(reader)) {
        variables.push(variable);
        glsl.push(variable.glsl);
        wgsl.push(variable.wgsl);
      }
      declarations.push(spelled());
    } else if (!reader.accept(";")) {
      const [statements] = reader.capture(() => {
        const isConstant = !!reader.accept("const");
        const type = readTypeOrStruct(reader);
        if (reader.peek(1) !== "(") {
          readDeclarators(reader, type, isConstant);
          return declarations.push(spelled());
        }
        functions.add(readFunction(reader, type));
        const end = written().findIndex(({ text }) => text === "{" || text === ";");
        return declarations.push(`extern ${spelled(written().slice(0, end))};`);
      });
      for (const line of printTokens(written())) glsl.push(line);
      for (const line of [...reader.topLevel.splice(0), ...statements]) wgsl.push(line);
    }
  }
  checkCalls(reader, functions);
  return {
    glsl: indent(glsl),
    wgsl: indent(wgsl),
    declarations: declarations.join("\n"),
    names: new Map([...reader.scope.names].filter(([name]) => !externs.has(name))),
    functions,
    interface: variables,
    used: reader.used,
    written: reader.written,
  };
}

/** @throws GlslError for a mistake in `source`, or for code that WGSL cannot express */
export function translate(source: string, options: TranslationOptions): Translation {
  const reader = new Reader(options);
  readItems(reader, `${builtInVariables[options.stage]}\n${options.declarations ?? ""}`);
  reader.used.clear();
  reader.scopes.push(new Scope());
  return readItems(reader, source);
}
