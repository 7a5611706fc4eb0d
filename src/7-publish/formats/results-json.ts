import type { Results } from "../../model/results.js";
import { jsonOf } from "./safe-text.js";

/** The text of results.json, a submission at a time, since a large class's is longer than a string can be. */
export function* resultsJson(results: Results): Iterable<string> {
  // Only a field of the top level can follow a line break and two spaces.
  const opening = '\n  "submissions": [';
  const [before, after] = jsonOf({ ...results, submissions: [] }).split(opening);
  yield before + opening;
  for (const [at, submission] of results.submissions.entries())
    yield `${at > 0 ? "," : ""}\n    ${jsonOf(submission).trimEnd().replaceAll("\n", "\n    ")}`;
  yield `\n  ${after}`;
}
