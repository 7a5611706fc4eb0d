/** A compiler or interpreter, resolved once. */
export interface Toolchain {
  /** The real program: not a shim or a launcher. */
  program: string;
  version: string;
  /** What a confined program must see of it. */
  paths: string[];
  /** What its programs need in their environment. */
  env?: Record<string, string>;
}
