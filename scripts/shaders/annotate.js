// Marks in minified GLSL where WGSL differs, in the notation of src/shading/chunk.ts. Most statements differ only in
// spelling. The result is a proposal: translate.js has naga check it, and uses naga's translation where it fails.
import { importTypeScript } from "../importTypeScript.js";

export const { glslOf, wgslOf } = await importTypeScript('export * from "./src/shading/chunk.ts";');

export const either = (glsl, wgsl) => `$${glsl}'${wgsl}$`;
const inWgsl = (wgsl) => either("", wgsl);

/** Thrown for code that has no close WGSL counterpart, or whose counterpart could mean something else. */
export class Unsupported extends Error {}

const renamed = { inversesqrt: "inverseSqrt", dFdx: "dpdx", dFdy: "dpdy" };
/** GLSL lets these mix scalars with vectors, and WGSL does not. */
const widening = /^(min|max|clamp|step|smoothstep)$/;
const scalarValued = /^(dot|length|distance|determinant)$/;
const builtInType = /^(bool|int|float|vec\d|mat\d)$/;
const operator = /^([-+*/%<>]|[<>=!]=|&&|\|\|)$/;
const isVector = (type) => type.startsWith("vec");
const widest = (values) =>
  (values.find(({ type }) => isVector(type)) ?? values.find(({ type }) => type !== "float") ?? values[0]).type;

/** Reads one function. Expressions give `{ text, type }`, where the type only has to tell vectors from scalars. */
class FunctionReader {
  at = 0;
  locals = new Map();
  written = new Set();
  /** Calls of the project's own functions so far. They may be costly or have effects. */
  calls = 0;

  constructor(code, globals) {
    this.tokens = code.match(/\n?#.*\n?|\d*\.?\d+e[-+]?\d+|\d*\.\d+|\d+\.|\w+|[-+*/<>=!]=|&&|\|\||\+\+|--|\S/g);
    this.globals = globals;
  }

  peek = (ahead = 0) => this.tokens[this.at + ahead] ?? "";
  accept = (token) => this.peek() === token && this.take();

  take(pattern = /./) {
    this.require(pattern.test(this.peek()));
    return this.tokens[this.at++];
  }

  require(condition) {
    if (!condition) throw new Unsupported();
  }

  /** The comma-separated items up to a closing parenthesis. */
  list(read) {
    const items = [];
    while (!this.accept(")")) {
      if (items.length) this.take(/^,$/);
      items.push(read());
    }
    return items;
  }

  call(name) {
    const callsBefore = this.calls;
    const values = this.list(() => this.expression());
    const texts = values.map(({ text }) => text);
    const plain = `${name}(${texts.join()})`;
    const own = this.globals.get(name);
    if (own) {
      this.calls++;
      return { text: `${own.reference}(${texts.join()})`, type: own.fields ? name : own.type };
    }
    this.require(values.length);
    const type = builtInType.test(name) ? name : scalarValued.test(name) ? "float" : widest(values);
    if (name === "mod") {
      this.require(this.calls === callsBefore);
      const [x, y] = texts.map((text) => (/^[\w.]+$/.test(text) ? text : `(${text})`));
      return { text: either(glslOf(plain), wgslOf(`(${x}-floor(${x}/${y})*${y})`)), type };
    }
    if (widening.test(name) && isVector(type)) {
      const widen = (value) => (isVector(value.type) ? value.text : inWgsl(`${type}f(`) + value.text + inWgsl(")"));
      return { text: `${name}(${values.map(widen).join()})`, type };
    }
    const other = name === "atan" && values.length === 2 ? "atan2" : renamed[name];
    return { text: other ? `${either(name, other)}(${texts.join()})` : plain, type };
  }

  primary() {
    const token = this.take(/^[\w(]|^\.\d/);
    if (token === "(") {
      const { text, type } = this.expression();
      return { text: `(${text}${this.take(/^\)$/)}`, type };
    }
    if (/^[\d.]|^(true|false)$/.test(token)) {
      this.require(/^[\d.e+-]+$|^[tf]/.test(token));
      return { text: token, type: "float" };
    }
    if (this.accept("(")) return this.call(token);
    const global = this.globals.get(token);
    this.require(global || this.locals.has(token));
    return { text: global?.reference ?? token, type: global?.type ?? this.locals.get(token) };
  }

  operand() {
    const sign = this.accept("-") || this.accept("!") || "";
    let { text, type } = this.primary();
    for (;;) {
      if (this.accept(".")) {
        const member = this.take(/^\w+$/);
        text += `.${member}`;
        type = this.globals.get(type)?.fields?.get(member) ?? (member.length > 1 ? `vec${member.length}` : "float");
      } else if (this.accept("[")) {
        text += `[${this.expression().text}${this.take(/^]$/)}`;
        type = type.startsWith("mat") ? `vec${type[3]}` : "float";
      } else return { text: sign + text, type };
    }
  }

  expression() {
    const values = [this.operand()];
    const operators = [];
    let { text } = values[0];
    while (operator.test(this.peek())) {
      operators.push(this.take());
      values.push(this.operand());
      const next = values.at(-1).text;
      text += operators.at(-1) + (operators.at(-1) === "-" && next[0] === "-" ? ` ${next}` : next);
    }
    const type = widest(values);
    const has = (...some) => some.some((symbol) => operators.includes(symbol));
    // WGSL compares vectors by component, and has no precedence between && and ||.
    this.require(!(has("==", "!=") && isVector(type)) && !(has("&&") && has("||")));
    if (!this.accept("?")) return { text, type };

    // `select` evaluates both sides.
    const callsBefore = this.calls;
    const [yes, , no] = [this.expression(), this.take(/^:$/), this.expression()];
    this.require(this.calls === callsBefore);
    const wgsl = wgslOf(`select(${no.text},${yes.text},${text})`);
    return { text: either(glslOf(`${text}?${yes.text}:${no.text}`), wgsl), type: yes.type };
  }

  declare() {
    const [type, name] = [this.take(), this.take(/^\w+$/)];
    this.require((builtInType.test(type) || this.globals.get(type)?.fields) && !this.globals.has(name));
    this.require((this.locals.get(name) ?? type) === type);
    this.locals.set(name, type);
    return { type, name };
  }

  /** A declaration, an assignment or a call, without its semicolon. */
  simpleStatement() {
    if (/^\w+$/.test(this.peek(1))) {
      const { type, name } = this.declare();
      return this.accept("=") ? `${type} ${name}=${this.expression().text}` : `${inWgsl("var ")}${type} ${name}`;
    }
    this.written.add(this.peek());
    const { text } = this.operand();
    if (this.peek() === ";") return text;
    // WGSL cannot assign to several components of a vector.
    this.require(!/\.([xyzw]{2,4}|[rgba]{2,4})\b/.test(text));
    const symbol = this.take(/^([-+*/]?=|\+\+|--)$/);
    return text + symbol + (symbol.endsWith("=") ? this.expression().text : "");
  }

  block() {
    let text = this.take(/^{$/);
    while (!this.accept("}")) text += this.statement();
    return `${text}}`;
  }

  statement() {
    const end = () => this.take(/^;$/);
    const parenthesized = (read) => this.take(/^\($/) + read() + this.take(/^\)$/);
    if (this.peek().includes("#")) return this.take();
    if (/^(break|continue|discard)$/.test(this.peek())) return this.take() + end();
    if (this.accept("return")) {
      const value = this.peek() === ";" ? "" : this.expression().text;
      return `return${/^[\w@$.]/.test(value) ? " " : ""}${value}${end()}`;
    }
    if (this.accept("for")) {
      const header = () => this.simpleStatement() + end() + this.expression().text + end() + this.simpleStatement();
      return `for${parenthesized(header)}${this.block()}`;
    }
    if (!this.accept("if")) return this.simpleStatement() + end();
    const text = `if${parenthesized(() => this.expression().text)}${this.block()}`;
    if (!this.accept("else")) return text;
    return `${text}else${this.peek() === "if" ? ` ${this.statement()}` : this.block()}`;
  }

  read() {
    const head = `${this.take(/^(void|bool|int|float|vec\d|mat\d|[A-Z]\w*)$/)} ${this.take()}${this.take(/^\($/)}`;
    const parameters = this.list(() => this.declare());
    const body = this.block();
    this.require(!this.peek());
    // WGSL's parameters are constant, so one that is written to arrives under another name.
    const copied = parameters.filter(({ name }) => this.written.has(name));
    const list = parameters.map((one) => `${one.type} ${one.name}${copied.includes(one) ? "_" : ""}`);
    const copies = copied.map(({ type, name }) => `${type} ${name}=${name}_;`);
    return `${head}${list.join()}){${copies.join("")}${body.slice(1)}`;
  }
}

/**
 * @param code one minified top-level item
 * @param globals for each top-level name, its `type`, its `reference` in the shared text and a struct's `fields`
 */
export function annotate(code, globals) {
  if (/^struct \w+{(\w+ \w+;)+};$/.test(code))
    return `${code.slice(0, -2).replaceAll(";", either(";", ","))}${either("};", "}")}`;
  if (/^\w+ \w+;$/.test(code)) return inWgsl("var<private>") + code;
  return new FunctionReader(code, globals).read();
}
