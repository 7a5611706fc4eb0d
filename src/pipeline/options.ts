export interface GradeOptions {
  /** The folder for results and reports. Without it nothing is written, and nothing is remembered. */
  out?: string;
  /** Picks the random cases; 1 by default. */
  seed?: number;
  /** How many programs may run at once. */
  jobs?: number;
  /** `auto` refuses a class where nothing can confine its programs; `none` runs them with your own rights. */
  sandbox?: "auto" | "require" | "user" | "none";
  /** A fresh process for every run. */
  cold?: boolean;
  /** False runs everything again. */
  cache?: boolean;
}
