// What it takes to repair a source that does not build. These are only guesses, and the compiler tries each one.
import { words } from "./syntax.js";

/** A rewriting of the text that may be the answer to one kind of error. */
export interface Remedy {
  kind: "declaration" | "type" | "call" | "spelling";
  /** Its first group, if it has one, is what NAME stands for in `find`. */
  error: RegExp;
  find: RegExp;
  /** Each is a replacement as `String.replace` takes it. */
  put: string[];
  /** By default it is looked for on the error's line. With `all`, every match in the file is replaced at once. */
  where?: "file" | "all";
}

export interface Typos {
  /** What starts a comment that goes to the end of its line. */
  comment: "#" | "//";
  keywords: string[];
  /** The names from the standard library that beginners use. */
  names: string[];
  /** Each finds, in an error, the name that nothing goes by. */
  unknownName: RegExp[];
  /** By standard name: the lines of which one brings it in. */
  imports: ReadonlyMap<string, string[]>;
  /** An import goes after the last line that matches, or else at the top. */
  importsAfter: RegExp;
  /** What other languages write, and how this one does. */
  foreign: ReadonlyMap<string, string>;
  /** The words that can start the declaration of a variable. */
  declarations: string[];
  remedies: Remedy[];
  /** How many repairs of one program are handed to the compiler. Changing it changes scores. */
  maxRepairs: number;
}

/** Turns lists of names, by where they come from, into the import of each name. */
export function importsOf(
  sources: Record<string, string>,
  line: (source: string, name: string) => string,
): Map<string, string[]> {
  const imports = new Map<string, string[]>();
  for (const [source, names] of Object.entries(sources))
    for (const name of words(names)) imports.set(name, [...(imports.get(name) ?? []), line(source, name)]);
  return imports;
}

export const foreignToBraces: [string, string][] = Object.entries({
  ...{ elif: "else if", elseif: "else if", elsif: "else if", and: "&&", or: "||", not: "!" },
  ...{ True: "true", False: "false", "<>": "!=", "#": "//" },
});

/** For a name that is declared a second time. */
export const withoutType = {
  kind: "declaration",
  find: /\b[\w:<>[\]]+\s+(NAME\b)/,
  put: ["$1"],
} satisfies Partial<Remedy>;
