// What webpack.config.js makes of an import with a query.

/** The file's text. */
declare module "*?text" {
  const text: string;
  export default text;
}

/** The URL of a copy of the file. */
declare module "*?file" {
  const url: string;
  export default url;
}

/** The TSDoc of every parameter, by the names of its table and itself. */
declare module "*?help" {
  const help: Record<string, Record<string, string | undefined> | undefined>;
  export default help;
}
