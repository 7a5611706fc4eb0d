import type { Node } from "web-tree-sitter";
import type { Evidence } from "../../3-observe/evidence.js";
import { BuildFailure } from "../../languages/launch.js";
import { withTree } from "../../languages/syntax.js";
import type { Project } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import { ownFilesOf } from "../copy.js";
import { calleeOf, calls, enclosing, functions, namesIn, partsOf } from "../nodes.js";
import { Variables } from "../slips/edits/variables.js";
import { placeOfLine, watchesIn, withWatches } from "../watch.js";
import type { Workbench } from "../workbench.js";

const [maxNames, longestValue] = [6, 80];

/** The variables that a line reads, and that have their values when it begins. */
function namesOn(place: Node, line: number, root: Node): string[] {
  const bound = place
    .descendantsOfType(["for_in_clause", "lambda", "arrow_function", "lambda_expression"])
    .flatMap((node) => namesIn(partsOf(node)[0]));
  const isSet = (use: Node): boolean => use.nextSibling?.text === "=";
  const uses = new Variables(root).uses.filter(
    (use) => use.startPosition.row + 1 === line && use.startIndex >= place.startIndex && use.endIndex <= place.endIndex,
  );
  return [...new Set(uses.flatMap((use) => (isSet(use) || bound.includes(use.text) ? [] : use.text)))].slice(
    0,
    maxNames,
  );
}

/** The last values that a watch saw would then be those of an inner call, which has returned since. */
function callsItself(place: Node): boolean {
  const head = enclosing(place, functions)?.text.split("(")[0] ?? "";
  return place.descendantsOfType(calls).some((call) => head.split(/\W+/).includes(calleeOf(call)?.text ?? ""));
}

/** What the variables on the line of a crash held. They are believed only if the watched copy crashes on that line too. */
export async function valuesAt(
  problem: Problem,
  caseId: string,
  project: Project,
  bench: Workbench,
  { observer }: Evidence,
): Promise<string[] | undefined> {
  const { line } = problem;
  const file = ownFilesOf(project).find(({ source }) => source.handedInAs === problem.file);
  const kase = observer.plan.cases.byId(caseId);
  if (!file || !line || !kase) return undefined;
  const copy = await withTree(file.language.grammar, file.text, (root) => {
    const node = placeOfLine(root, line);
    const names = node && (problem.cause === "recursion" || !callsItself(node)) ? namesOn(node, line, root) : [];
    return node && names.length > 0 ? withWatches(project, file, [{ number: 0, node, names }]) : undefined;
  });
  if (!copy) return undefined;
  try {
    const { transcript } = await observer.observeOnce(
      kase,
      bench.programOf(copy, file.language.trials.hasSanitizers ? "sanitized" : "repair"),
    );
    const isSame =
      transcript.ending === "crashed" && transcript.problem?.line === line && transcript.problem.file === problem.file;
    // An object that has only an address says nothing.
    const values = (isSame ? watchesIn(transcript).at(-1)?.values : undefined)?.filter(
      (value) => !/@[\da-f]+|\[object |java\.util\.Scanner| at 0x/.test(value),
    );
    return values?.length
      ? values.map((value) => (value.length > longestValue ? `${value.slice(0, longestValue)}…` : value))
      : undefined;
  } catch (error) {
    if (error instanceof BuildFailure) return undefined;
    throw error;
  }
}
