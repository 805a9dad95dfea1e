import { readArraySuffix, readType } from "./expressions.js";
import type { Reader } from "./reader.js";
import { readStatements } from "./statements.js";
import { areCompiledTogether, describeCall, type FunctionParameter, type Overload } from "./symbols.js";
import { isName, type Token } from "./tokens.js";
import { wgslType, type Type } from "./types.js";
import { declareVariable, requireStorable } from "./variables.js";

interface WrittenParameter extends FunctionParameter {
  readonly token?: Token;
  readonly isConst: boolean;
}

export function readParameters(reader: Reader): WrittenParameter[] {
  reader.expect("(");
  if (reader.peek(1) === ")") reader.accept("void");
  return reader.list(")", () => {
    const isConst = !!reader.accept("const");
    const direction = (reader.accept("in", "out", "inout")?.text ?? "in") as FunctionParameter["direction"];
    const base = readType(reader);
    const token = isName(reader.peek()) ? reader.takeName() : undefined;
    return { type: requireStorable(reader, readArraySuffix(reader, base)), direction, token, isConst };
  });
}

/** Finds the function with these parameters, or adds it. WGSL has no overloads, so each gets a name of its own. */
export function declareFunction(
  reader: Reader,
  token: Token,
  result: Type,
  parameters: readonly FunctionParameter[],
  wgsl?: string,
): Overload {
  const { text: name, line } = token;
  let named = reader.scope.names.get(name);
  if (named?.kind !== "functions") {
    named = { kind: "functions", output: reader.claim(token), overloads: [], line, branch: reader.branch };
    reader.scope.names.set(name, named);
  }
  const signature = describeCall(name, parameters);
  let overload = named.overloads.find((other) => describeCall(name, other.parameters) === signature);
  if (!overload) {
    let { output } = named;
    if (named.overloads.length) {
      for (let count = 2; reader.scope.outputs.has(output); count++) output = `${named.output}${count}`;
    }
    reader.scope.outputs.add(output);
    overload = { name, output, wgsl: wgsl ?? output, result, parameters, line, bodies: [], calls: new Map() };
    named.overloads.push(overload);
  }
  const differs = overload.parameters.some(({ direction }, at) => direction !== parameters[at].direction);
  if (differs || overload.result !== result) {
    reader.fail(`${signature} differs from its declaration on line ${overload.line}.`, token);
  }
  token.output = overload.output;
  return overload;
}

/** Reads a function or its prototype, from the name on. */
export function readFunction(reader: Reader, result: Type): Overload {
  const token = reader.takeName();
  const parameters = readParameters(reader);
  if (result !== "void") requireStorable(reader, result);
  const overload = declareFunction(reader, token, result, parameters);
  if (reader.accept(";")) {
    // A prototype's names mean nothing, and might be words that the driver refuses.
    for (const { token } of parameters) if (token) token.output = "";
    return overload;
  }
  if (overload.bodies.some((branch) => areCompiledTogether(branch, reader.branch))) {
    reader.fail(`${describeCall(token.text, parameters)} is already defined on line ${overload.line}.`, token);
  }
  overload.bodies.push(reader.branch);
  overload.line = token.line;
  reader.caller = overload;
  reader.temporaries = 0;
  reader.scoped(() => {
    const variables = parameters.map(({ token, type, direction, isConst }) => {
      const describe = (name: string) => ({
        wgsl: direction === "in" ? name : `(*${name})`,
        readOnlyAs: isConst ? "a const parameter" : undefined,
      });
      return token && declareVariable(reader, token, type, describe);
    });
    reader.expect("{");
    const [body, jumps] = reader.capture(() => readStatements(reader, {}));
    reader.expect("}");
    if (result !== "void" && !body.some((line) => line.startsWith("return "))) {
      reader.fail(`"${token.text}" must return ${result}.`, token);
    }
    const copies: string[] = [];
    const list = parameters.map(({ type, direction }, at) => {
      const variable = variables[at];
      // WGSL's parameters are constant, so one that is written to arrives under another name.
      const isCopied = direction === "in" && variable?.isWritten;
      const name = variable && !isCopied ? variable.output : reader.temporary();
      if (isCopied) copies.push(`var ${variable.output} = ${name};`);
      return `${name}: ${direction === "in" ? wgslType(type) : `ptr<function, ${wgslType(type)}>`}`;
    });
    const returns = result === "void" ? "" : ` -> ${wgslType(result)}`;
    // WGSL wants a result on every path, even one that is never taken.
    const ending = returns && !jumps ? `return ${wgslType(result)}();` : [];
    reader.emit(`fn ${overload.wgsl}(${list.join(", ")})${returns} {`, copies, body, ending, "}");
  });
  reader.caller = undefined;
  return overload;
}

/** Refuses recursion, and calls of a function that has only a prototype. */
export function checkCalls(reader: Reader, functions: ReadonlySet<Overload>): void {
  const finished = new Set<Overload>();
  const open = new Set<Overload>();
  const visit = (caller: Overload) => {
    if (finished.has(caller)) return;
    open.add(caller);
    for (const [callee, line] of caller.calls) {
      if (!functions.has(callee)) continue;
      if (open.has(callee))
        reader.fail(`"${callee.name}" calls itself, which shaders cannot do. Use a loop.`, { line });
      if (!callee.bodies.length) reader.fail(`"${callee.name}" is declared, but never defined.`, { line });
      visit(callee);
    }
    open.delete(caller);
    finished.add(caller);
  };
  functions.forEach(visit);
}
