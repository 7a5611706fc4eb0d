// This is apart from output.ts, so that --help does not load the code that wraps text.
import { wrap } from "../7-publish/formats/text/layout.js";
import { complain } from "./output.js";

export function warn(warnings: string[]): void {
  for (const warning of warnings) complain(wrap(warning, "Warning: ").join("\n"));
}
