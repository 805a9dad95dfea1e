import { isKeyword, legalName, localName } from "./names.js";
import { preprocess } from "./preprocess.js";
import { areCompiledTogether, Scope, type Named, type Overload, type Struct } from "./symbols.js";
import { GlslError, isDirective, isName, type Token } from "./tokens.js";

export interface TranslationOptions {
  readonly stage: "vertex" | "fragment";
  /** GLSL that declares what the text may use. It is not part of the result. */
  readonly declarations?: string;
  /** Gives a name at the top level of the text its name in the finished shader. With it, the text may hide declared names. */
  readonly nameGlobal?: (name: string) => string;
  /** The same for the names of `declarations`. */
  readonly nameDeclared?: (name: string) => string;
  /** The same for a define that the text tests. */
  readonly nameDefine?: (name: string, line: number) => string;
  /** A sentence to add to the error for an unknown name. */
  readonly explainUnknown?: (name: string) => string | undefined;
}

/** Far beyond what a driver takes, and well short of JavaScript's stack. */
const maxDepth = 200;

/** The state of one translation: the place in the text, the names in scope, and the WGSL statements so far. */
export class Reader {
  tokens: Token[] = [];
  at = 0;
  /** The branch of an #if on the material's defines that is being read, or "". */
  branch = "";
  /** The declarations, the top level of the text, and then the open blocks. */
  readonly scopes = [new Scope()];
  /** By their output names, which are their types. */
  readonly structs = new Map<string, Struct>();
  /** The WGSL of the present block. An expression adds to it whatever WGSL allows only as a statement. */
  statements: string[] = [];
  /** WGSL that the present item needs at the top level. */
  topLevel: string[] = [];
  /** The function being read. */
  caller?: Overload;
  /** The declared names that the text uses. */
  readonly used = new Set<string>();
  /** What the text assigns to, as WGSL, and "discard" if it does that. */
  readonly written = new Set<string>();
  temporaries = 0;
  private branches = new Map<Token, string>();
  private depth = 0;

  constructor(readonly options: TranslationOptions) {}

  open(source: string): void {
    const same = (name: string) => name;
    const { tokens, branches } = preprocess(source, this.options.nameDefine ?? same, this.options.nameGlobal ?? same);
    Object.assign(this, { tokens, branches, at: 0 });
  }

  /** The token just taken. */
  get last(): Token {
    return this.tokens[Math.max(this.at - 1, 0)];
  }

  get scope(): Scope {
    return this.scopes[this.scopes.length - 1];
  }

  peek(ahead = 0): string {
    return this.tokens[this.at + ahead]?.text ?? "";
  }

  take(): Token {
    const token = this.tokens[this.at] ?? this.fail("the text ends in the middle of a declaration or function.");
    if (isDirective(token)) this.fail("#if and its kin may surround only whole statements and declarations.", token);
    this.at++;
    return token;
  }

  accept(...texts: string[]): Token | undefined {
    return texts.includes(this.peek()) ? this.take() : undefined;
  }

  expect(text: string): Token {
    const { last } = this;
    const token = this.tokens[this.at] && this.take();
    if (token?.text === text) return token;
    return this.fail(`expected "${text}" after "${last.text}"${token ? `, not "${token.text}"` : ""}.`, last);
  }

  takeName(): Token {
    const token = this.take();
    if (!isName(token.text)) this.fail(`expected a name, not "${token.text}".`);
    if (isKeyword(token.text)) this.fail(`"${token.text}" is a word of GLSL, and cannot be a name.`);
    return token;
  }

  /** Takes an #if line or one of its kin, if that comes next. */
  acceptDirective(): string | undefined {
    const token = this.tokens[this.at];
    const branch = this.branches.get(token);
    if (branch === undefined) return undefined;
    this.at++;
    this.branch = branch;
    return token.text;
  }

  /** Reads comma-separated items, and the token that closes them. */
  list<T>(close: string, read: () => T): T[] {
    const items: T[] = [];
    if (this.accept(close)) return items;
    do items.push(read());
    while (this.accept(","));
    this.expect(close);
    return items;
  }

  fail(problem: string, { line }: { line: number } = this.last): never {
    throw new GlslError(line, problem);
  }

  find(name: string): Named | undefined {
    for (let index = this.scopes.length - 1; index >= 0; index--) {
      const named = this.scopes[index].names.get(name);
      if (named && !index) this.used.add(name);
      if (named) return named;
    }
    return undefined;
  }

  /** Chooses the output name for a declaration in the present scope, and refuses a second declaration. */
  claim(token: Token): string {
    const { text } = token;
    const { nameGlobal, nameDeclared } = this.options;
    const level = this.scopes.length - 1;
    const earlier = this.scope.names.get(text) ?? (level === 1 && !nameGlobal && this.scopes[0].names.get(text));
    if (earlier && level && areCompiledTogether(earlier.branch, this.branch)) {
      this.fail(`"${text}" is already declared. Rename one.`, token);
    }
    if (earlier) return (token.output = earlier.output);
    const wanted = level > 1 ? localName(text) : legalName((level ? nameGlobal : nameDeclared)?.(text) ?? text);
    // A name may hide its namesake, but not another name that was renamed to the same.
    const isFree = (output: string) =>
      this.scopes.every(({ names, outputs }) => !outputs.has(output) || names.get(text)?.output === output);
    let output = wanted;
    for (let count = 2; !isFree(output); count++) output = `${wanted}${count}`;
    this.scope.outputs.add(output);
    return (token.output = output);
  }

  /** Refuses to use everywhere what only one branch of an #if declares: some materials would not compile. */
  requireDeclared(token: Token, branches: readonly string[]): void {
    if (this.branch || branches.length !== 1 || !branches[0]) return;
    this.fail(`"${token.text}" is declared only inside an #if. Use it there, or declare it under #else too.`, token);
  }

  /** Runs `read` one level deeper in the text. */
  nested<T>(read: () => T): T {
    if (++this.depth > maxDepth) this.fail(`the code is nested more than ${maxDepth} deep. Split it up.`);
    const result = read();
    this.depth--;
    return result;
  }

  scoped<T>(read: () => T): T {
    this.scopes.push(new Scope());
    const result = read();
    this.scopes.pop();
    return result;
  }

  /** Runs `read`, and returns the statements that it adds instead of keeping them. */
  capture<T>(read: () => T): [statements: string[], result: T] {
    const outer = this.statements;
    const statements = (this.statements = []);
    const result = this.nested(read);
    this.statements = outer;
    return [statements, result];
  }

  emit(...statements: (string | readonly string[])[]): void {
    for (const statement of statements.flat()) this.statements.push(statement);
  }

  temporary(): string {
    return `cm_${++this.temporaries}`;
  }
}
