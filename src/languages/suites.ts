import type { Node } from "web-tree-sitter";
import type { Repair, Source } from "../model/project.js";
import type { Framework, Span } from "../model/start.js";
import type { SourceFile } from "../model/submission.js";
import type { Piece } from "./test-pieces.js";

/** A file that tests use. Its path is from the suite's top, and `isExact` says that they look for it only there. */
export interface Asked {
  path: string;
  isExact: boolean;
  /** It is only one reading of an import, which holds if its folder exists. */
  isDoubtful?: boolean;
}

/** What a language knows of test suites. Which tests a file has is not among it: the framework is asked for that. */
export interface SuiteSupport {
  /** The framework to ask about a file, if that may hold tests. `around` has the names and texts of all `files`. */
  frameworkOf(file: SourceFile, around: string, files: SourceFile[]): Framework | undefined;
  /** The files that configure its frameworks. A student's own are ignored. */
  settings: RegExp;
  /** The marks that skip a test for everybody, and what is left of each when it is taken off. */
  skipMarks: [RegExp, string][];
  /** Where a test is defined. `place` is what the framework has said: a line, or `Class.method`. */
  testAt(root: Node, place: string): Span | undefined;
  /** The first and last lines of what looks like a test, in a language whose compiler can leave one out unseen. */
  writtenTests?(root: Node): [first: number, last: number][];
  /** The pieces of a file that can be cut out of it. */
  piecesOf(root: Node): Piece[];
  /** Takes the names that are no longer used out of a file's imports. */
  withoutImports?(root: Node, isUnused: (name: string) => boolean): Repair[];
  asksFor?(source: Source): Asked[];
  /** What a source of the suite needs to work with our runner. */
  repairs?(root: Node): Repair[];
  /** The files without which a file of tests cannot run, for a suite that lacks them. `root` is its working directory. */
  needs?(tests: Source, root: string): SourceFile[];
  /** Our versions of the grading libraries that the suite imports and does not hold. */
  libraries?(sources: Source[], paths: string[]): SourceFile[];
  /** For listing tests without a program: a module that offers whatever is asked of it. */
  standIn?(users: Source[]): string;
  /** For the same, in a compiled language: empties the tests, or takes out what an error on this line lies in. */
  hollow?(root: Node, line?: number): Repair[];
}

export const spanOf = ({ startIndex: start, endIndex: end }: Node): Span => ({ start, end });

export const holdsLine = ({ startPosition, endPosition }: Node, line: number): boolean =>
  startPosition.row < line && line <= endPosition.row + Number(endPosition.column > 0);

/** Every line stays where it is. */
export function replacing(whole: string, { start, end }: Span, text = ""): Repair {
  return { start, end, text: text + whole.slice(start, end).replace(/[^\n]/g, "") };
}

/** A tree's text as long as its file's, whose opening white space the root leaves out. */
export const textAround = (root: Node): string => " ".repeat(root.startIndex) + root.text;

/** Gradescope's folders are the suite's top here, where the submission lies too. */
export function withoutGradescopePaths(root: Node): Repair[] {
  return [...textAround(root).matchAll(/(?<=["'])\/autograder\/(submission|source)\b/g)].map(({ index, 0: path }) => ({
    start: index,
    end: index + path.length,
    text: ".",
  }));
}
