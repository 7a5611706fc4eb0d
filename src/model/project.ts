import type { Wanted } from "./calls.js";
import type { LanguageId, Written } from "./language.js";
import type { Framework } from "./start.js";
import type { SourceFile } from "./submission.js";
import type { Problem } from "./transcript.js";

/** A change to the working copy of a source file. It never adds or removes a line. */
export interface Repair {
  start: number;
  end: number;
  text: string;
  /** What the student's report says of it. */
  note?: string;
}

/** Of two insertions in one place, the earlier in the list comes first. */
export function repaired(text: string, repairs: Repair[]): string {
  let [result, done] = ["", 0];
  for (const { start, end, text: replacement } of repairs.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, start) + replacement;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/** An import, an include or a require. */
export interface Import {
  /** As it is written, without quotation marks or brackets. */
  name: string;
  /** The names that are taken from it, as in Python's `from name import member`. */
  members: string[];
  line: number;
  /** Where the name stands in the file's text. */
  start: number;
  end: number;
  /** It is loaded whenever its file is: it stands in no function and under no condition. */
  eager: boolean;
}

/** What a source file does that bears on choosing or running it. */
export type Trait =
  /** It has a main function, or a statement that does something as the file is loaded. */
  | "starts"
  /** It calls something as it is loaded, if only for the value, as in `status = main()`. */
  | "may-start"
  | "reads-input"
  /** It uses a unit test framework. */
  | "tests"
  /** It uses something that a warm runner cannot imitate, such as threads or exit hooks. */
  | "needs-fresh-process"
  /** It could tell that a sleep was skipped: it reads a clock, or something else goes on meanwhile. */
  | "notices-time"
  /** It reads its input in a way that the launcher cannot see. */
  | "bypasses-launcher"
  | "has-syntax-errors"
  /** JavaScript with import or export statements. */
  | "es-module"
  /** It uses what getch returns, and so does more than wait for any key. */
  | "reads-keys";

/** What the syntax tree of one source file says. It is plain data, so it outlives the tree. */
export interface Outline {
  imports: Import[];
  /** C++: the headers in angle brackets that it includes before anything else, in order. */
  prelude?: string[];
  /** The names that it defines for other files to use. */
  defines: string[];
  /** Every identifier. Comments and strings add none. */
  names: ReadonlySet<string>;
  /** The functions that it calls, as it writes them. Those that it defines itself may be left out. */
  calls: ReadonlySet<string>;
  strings: ReadonlySet<string>;
  traits: ReadonlySet<Trait>;
  repairs: Repair[];
  /** Where its main function is named, in a language that allows a program only one. */
  mainAt?: Pick<Repair, "start" | "end">;
  /** Something that it uses and that may not work here. If it then crashes or passes nothing, it is not graded. */
  obstacle?: string;
  /** The package that it declares. */
  namespace?: string;
  /** The name of the class that holds its main method. */
  mainClass?: string;
  /** The name that the file must have, where the language dictates one. */
  fileName?: string;
  /** The language that it is really in, where its extension misleads. */
  language?: LanguageId;
}

/** A source file, decoded and parsed. */
export interface Source extends SourceFile, Written {
  /** Its name without the extension, and without what a download added to it. */
  stem: string;
  outline: Outline;
  /** How it was saved, if not as plain UTF-8. */
  encoding?: string;
  /** It is the instructor's: provided code, or a driver. */
  isGiven?: boolean;
  /** What was handed in, if it is graded under another name or in another text. The lines are the same. */
  original?: SourceFile;
  /** What the report says of it, if it is used. */
  notes?: string[];
}

/** A source as its student knows it. */
export function handedIn(source: Source & { handedInAs?: string }): SourceFile {
  return source.original ?? { path: source.handedInAs ?? source.path, text: source.text };
}

/** A source file in the working copy. `path` is where it lies there, and `text` is as the student wrote it. */
export interface ProjectSource extends Source {
  handedInAs: string;
  /** It is the entry, or is loaded whenever the entry is. */
  eager: boolean;
  /** Another file of the program imports or includes it. */
  imported: boolean;
}

/** A submission, ready to be built. */
export interface Project {
  language: string;
  /** The file that starts the program. Its folder is the working directory. */
  entry: ProjectSource;
  /** The entry and all that it is seen to use. */
  sources: ProjectSource[];
  /** The other sources in its language. They are there when it is built and run, since it may still need them. */
  others: ProjectSource[];
  /** The whole folder, with its repairs, by path. */
  files: ReadonlyMap<string, Buffer>;
  /** The words of the student's Makefile, package.json and the like. */
  buildWords: string[];
  /** Files that were past the size limits, and so are not in `files`. */
  leftOut: string[];
  /** The repairs, for the report. */
  notes: string[];
  /** Set if the entry is a file of unit tests. */
  framework?: Framework;
  /** Set if that file is part of a suite: the suite's top folder, which is then the working directory. */
  suiteRoot?: string;
  /** Set if further files of that suite are run with the entry: their paths. */
  moreTestFiles?: string[];
  /** Set if it carries out calls in place of a main program. `holders` are the files that have the functions, as they were handed in. */
  calls?: { wanted: Wanted[]; holders: string[] };
  /** It is the instructor's, whose assertions say which inputs are allowed. */
  isSolution?: boolean;
  /** Those of its unit tests that count if they pass alone, where they fail after others. */
  independentTests?: string[];
  /**
   * Present if cases start different things: the program for each start by its id, or why there is none. The project
   * itself then stands for the submission as a whole, and is not built.
   */
  parts?: ReadonlyMap<string | undefined, Project | Problem>;
}

export function isProject(part: Project | Problem): part is Project {
  return "entry" in part;
}

/** The programs that are built of a submission. */
export function programsOf(project: Project): Project[] {
  return [...(project.parts?.values() ?? [project])].filter(isProject);
}

/** The sources that the student wrote, which are what is shown and judged. */
export function ownSources({ sources }: Pick<Project, "sources">): ProjectSource[] {
  return sources.filter(({ isGiven }) => !isGiven);
}

/** The paths of the files of unit tests that a project runs. */
export function testFilesOf({ entry, moreTestFiles = [] }: Project): string[] {
  return [entry.path, ...moreTestFiles];
}

export function hasTrait({ sources }: Pick<Project, "sources">, trait: Trait): boolean {
  return sources.some(({ outline }) => outline.traits.has(trait));
}

export function mentions({ sources }: Pick<Project, "sources">, ...names: string[]): boolean {
  return sources.some(({ outline }) => names.some((name) => outline.names.has(name)));
}

export function allSources({ sources, others }: Project): ProjectSource[] {
  return [...sources, ...others];
}

/** A place in the working copy, under the name that the student knows. Empty if the file is not theirs. */
export function placeIn(project: Project, path: string, line: number): { file?: string; line?: number } {
  const source = allSources(project).find((each) => each.path === path);
  return source ? { file: source.handedInAs, line } : {};
}
