import { builtInNames, callBuiltIn } from "./builtIns.js";
import { suggestName } from "./names.js";
import type { Reader } from "./reader.js";
import { describeCall, type Overload } from "./symbols.js";
import type { Token } from "./tokens.js";
import { wgslType } from "./types.js";
import { call, dropValue, hold, store, type Value } from "./values.js";

export function refuseUnknown(reader: Reader, token: Token): never {
  const { text } = token;
  const known = [...reader.scopes.flatMap(({ names }) => [...names.keys()]), ...builtInNames()];
  const explanation = reader.options.explainUnknown?.(text);
  return reader.fail(`"${text}" is not declared.${explanation ? ` ${explanation}` : suggestName(text, known)}`, token);
}

/** An `out` parameter is a pointer to a copy, as WGSL has no pointers to components and lets no two of them overlap. */
function callOverload(reader: Reader, { wgsl, result, parameters }: Overload, values: Value[]): Value {
  const copies = parameters.map(({ type, direction }, at): Value | undefined => {
    if (direction === "in") return undefined;
    const name = reader.temporary();
    reader.emit(`var ${name}: ${wgslType(type)}${direction === "inout" ? ` = ${values[at].wgsl}` : ""};`);
    return { type, wgsl: name };
  });
  const passed = values.map((value, at) => (copies[at] ? { ...value, wgsl: `&${copies[at].wgsl}` } : value));
  const value = { ...call(result, wgsl, passed), isConstant: false, hasCalls: true };
  if (!copies.some(Boolean)) return value;
  if (result === "void") dropValue(reader, value);
  const held = result === "void" ? { type: result, wgsl: "" } : hold(reader, value);
  copies.forEach((copy, at) => copy && store(reader, values[at], copy));
  return held;
}

/** Calls the text's own function, a declared one or a built-in one: the first that takes these values. */
export function callFunction(reader: Reader, token: Token, values: Value[]): Value {
  const { text: name } = token;
  const nearest = reader.find(name);
  if (nearest?.kind === "variable") reader.fail(`"${name}" is a variable here, not a function.`, token);
  const declared = reader.scopes[0].names.get(name);
  const overloads = [...new Set([nearest, declared])].flatMap((one) =>
    one?.kind === "functions" ? one.overloads : [],
  );
  const wanted = describeCall(name, values);
  const overload = overloads.find(({ parameters }) => describeCall(name, parameters) === wanted);
  if (overload) {
    if (declared?.kind === "functions" && declared.overloads.includes(overload)) reader.used.add(name);
    reader.requireDeclared(token, overload.bodies);
    token.output = overload.output;
    reader.caller?.calls.set(overload, token.line);
    return callOverload(reader, overload, values);
  }
  const builtIn = callBuiltIn(reader, name, values);
  if (builtIn) return builtIn;
  if (!nearest) refuseUnknown(reader, token);
  const offered = overloads.map(({ parameters }) => describeCall(name, parameters)).join(" or ");
  return reader.fail(`there is no ${wanted}. Use ${offered}.`, token);
}

/**
 * Reads the start of `texture(x, at)` or `textureLod(x, at, level)` as that of `xAt(at)` or `xLod(at, level)`, the
 * functions that a texture parameter comes with. Any other call is left alone.
 */
export function redirectTextureCall(reader: Reader, token: Token): Token {
  if (!/^(texture|texelFetch)/.test(token.text) || reader.find(token.text)) return token;
  if (!reader.find(`${reader.peek(1)}At`)) return token;
  const [, isPlain, isLod] = /^texture(?:2D|Cube)?(?:($)|(Lod)(?:EXT)?$)/.exec(token.text) ?? [];
  if (isPlain === undefined && !isLod) reader.fail(`${token.text} is not supported. Use texture or textureLod.`);
  const [texture] = reader.tokens.splice(reader.at + 1, reader.peek(2) === "," ? 2 : 1);
  return (reader.tokens[reader.at - 1] = { ...token, text: texture.text + (isLod ?? "At") });
}
