// Tests of functions. A call is data, which each language carries out in its own way.

/** The items of a map are tuples of a key and a value. */
export interface Collection {
  kind: "list" | "tuple" | "set" | "map";
  items: Value[];
}

export type Value =
  | { kind: "none" }
  | { kind: "truth"; value: boolean }
  /** As text, since it may be of any size. */
  | { kind: "whole"; digits: string }
  | { kind: "real"; value: number }
  | { kind: "text"; value: string }
  | Collection
  /** Anything else that a function returns, with how its own language shows it. */
  | { kind: "object"; type: string; shown: string };

export interface Call {
  kind: "call";
  name: string;
  /** The object whose method it is. */
  target?: Expression;
  args: Expression[];
}

export type Expression =
  | Value
  | Call
  | { kind: "variable"; name: string }
  | { kind: "field"; name: string; target: Expression }
  /** A statement that only Python can carry out. */
  | { kind: "python"; code: string };

/** One line after `>>>`. */
export interface Statement {
  source: string;
  /** The variable that gets its value. */
  variable?: string;
  expression: Expression;
}

/** A statement, and what must come of it. */
export interface Step extends Statement {
  /** The lines under it, as they are written. */
  answer: string;
  /** Those of them that stand before any value or traceback. */
  printed: string;
  value?: Value;
  /** The name of an exception. */
  raises?: string;
}

/** A function, a class, a method or a field that the tests use. */
export interface Wanted {
  name: string;
  isMember: boolean;
  /** The kinds of value that it is given in each place. Absent for a field. */
  args?: Value["kind"][][];
  /** Some test expects it to print, or to return a value. */
  prints: boolean;
  returns: boolean;
}

/** What an assignment's calls ask of a submission. It holds no value of any test. */
export interface Surface {
  wanted: Wanted[];
  /** Why each language that cannot express the calls cannot. */
  refusals: Record<string, string>;
  /** The functions for which the solution prints the last line of an answer, where it could be read as a value. */
  printers?: string[];
}

/** What came of one statement in a run. */
export type Reply = {
  printed: string;
  /** The function that was called though it takes another number of arguments, as JavaScript allows. */
  misfit?: string;
} & (
  | { kind: "returned"; value: Value }
  | {
      kind: "raised";
      /** The exception's type, and then those that it extends. */
      types: string[];
      message: string;
      trace: string;
      /** The program's own source names the type, so it was no accident. */
      isMeant?: boolean;
    }
  /** The function is not there, or its parameters do not take the arguments. */
  | { kind: "missing" | "misfit"; name: string }
);

export interface Parameter {
  name: string;
  /** As it is written; empty where there is none. */
  type: string;
  isOptional?: boolean;
}

/** A function or a method as a source declares it. A constructor has the name of its class, and no owner. */
export interface Signature {
  name: string;
  /** The class whose method it is. */
  owner?: string;
  parameters: Parameter[];
  isConstructor?: boolean;
  /** It is called without an object, though it stands in a class. */
  isStatic?: boolean;
  isPrivate?: boolean;
  /** Where it stands in its file's text. */
  start: number;
  end: number;
  line: number;
  file?: string;
}

/** What a program did with the statements of one test. It has fewer replies if it stopped on the way. */
export interface Replies {
  language: string;
  replies: Reply[];
  /** Reads the program's source, which is worth it only for a report. */
  signatures(): Promise<Signature[]>;
}
