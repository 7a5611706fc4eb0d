import type { Source } from "../model/project.js";
import type { SourceFile } from "../model/submission.js";

/** A script, and the notebook or export that it was made from. Both have the same lines. */
export interface Conversion {
  script: SourceFile;
  original: SourceFile;
  notes: string[];
}

/** What a language knows of the notebooks that are written in it. */
export interface Notebooks {
  /** Whether a file is a notebook by its name. */
  hasName(path: string): boolean;
  /** Undefined for a file that is neither a notebook nor made from one. Throws `Ungradable` for one that cannot be used. */
  convert(file: SourceFile): Promise<Conversion | undefined>;
  /** Whether a source holds no work: it could neither print nor return anything. */
  isBlank(source: Source): Promise<boolean>;
  /** Whether a source is only the notebook's own export, or the starter that the notebook completes. */
  supersedes(notebook: Source, other: Source): Promise<boolean>;
  /** An error message about a notebook's script, in the notebook's own name and cells. */
  reword(message: string, notebook: Source): string;
}
