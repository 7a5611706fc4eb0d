/** Each has a folder in src/languages/ that says everything else about it. */
export const languageIds = ["python", "java", "c", "cpp", "javascript", "typescript"] as const;

export type LanguageId = (typeof languageIds)[number];

/** A language that an assignment gives by its commands. */
export interface Commands {
  name: string;
  /** Patterns for the names of its source files. */
  files: string[];
  build?: string[];
  run: string[];
  /** The Debian packages that hold its tools. */
  packages?: string[];
}

/** What something is written in: a shipped language by its id, or one that is given by commands, whatever its name. */
export interface Written {
  language: string;
  commands?: Commands;
}
