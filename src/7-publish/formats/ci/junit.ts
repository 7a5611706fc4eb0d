import type { CheckResult, Results, SubmissionResult } from "../../../model/results.js";
import { hiddenWords } from "../remarks.js";
import { escapeMarkup, oneLine } from "../safe-text.js";
import { caveatsOf, forStudent, mendWords, replayCommandOf, scoreWords, verdictWords } from "../student-view.js";
import { instructorLines, reasonLines, remarkLines } from "../text/feedback.js";

interface TestCase {
  group: string;
  name: string;
  outcome?: { tag: "failure" | "error" | "skipped"; message: string; body: string };
}

function element(tag: string, attributes: Record<string, string | number>, body = ""): string {
  const list = Object.entries(attributes).map(([name, value]) => ` ${name}="${escapeMarkup(oneLine(String(value)))}"`);
  return `<${tag}${list.join("")}${body ? `>${body}</${tag}>` : "/>"}`;
}

function testCaseOf(check: CheckResult, result: SubmissionResult, results: Results, path: string): TestCase {
  const { id, item, title, verdict, example, detail, hidden = false } = check;
  if (verdict === "passed") return { group: item, name: id };
  const finding = result.findings.find((each) => each.id === check.explainedBy);
  const remark = {
    paragraphs: [finding?.message ?? title, ...(hidden ? [hiddenWords] : [])],
    problem: detail ?? example?.problem,
    example,
  };
  const body = remarkLines(remark, example && replayCommandOf(results, example, path)).join("\n");
  // Of a skipped test, Jenkins shows the message alone.
  const why = verdict === "skipped" && detail ? `: ${detail.message}` : "";
  const tag = verdict === "skipped" ? "skipped" : verdict === "grader-error" ? "error" : "failure";
  return { group: item, name: id, outcome: { tag, message: (finding?.id ?? verdictWords[verdict]) + why, body } };
}

function testCasesOf(result: SubmissionResult, results: Results, path: string): TestCase[] {
  if (result.reason === undefined) return result.checks.map((check) => testCaseOf(check, result, results, path));
  const message = result.problem?.message ?? result.reason;
  // GitLab shows the body alone, so that says it all.
  const body = reasonLines(result).join("\n");
  return [
    { group: "submission", name: "build", outcome: { tag: result.problem ? "failure" : "error", message, body } },
  ];
}

/** Jenkins takes what follows the last dot for the class. GitLab keeps one test for each CLASS_NAME. */
function namedApart(cases: TestCase[]): TestCase[] {
  const taken = new Set<string>();
  return cases.map((each) => {
    const group = each.group.replaceAll(".", "_");
    let name = oneLine(each.name);
    for (let count = 2; taken.has(`${group}_${name}`); count++) name = `${oneLine(each.name)} (${count})`;
    taken.add(`${group}_${name}`);
    return { ...each, group, name };
  });
}

/** A student at a time, since a large class's is longer than a string can be. */
export function* junitParts(results: Results, path: string): Iterable<string> {
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="${escapeMarkup(oneLine(results.title))}" time="0">\n`;
  for (const result of results.submissions.map(forStudent)) {
    const cases = namedApart(testCasesOf(result, results, path));
    const count = (tag: string): number => cases.filter(({ outcome }) => outcome?.tag === tag).length;
    const lines = cases.map(({ group, name, outcome }) =>
      element(
        "testcase",
        { classname: `${result.id}.${group}`, name, time: 0 },
        outcome && element(outcome.tag, { message: outcome.message }, escapeMarkup(outcome.body)),
      ),
    );
    const counts = {
      tests: cases.length,
      failures: count("failure"),
      errors: count("error"),
      skipped: count("skipped"),
    };
    const said = [
      `Score: ${scoreWords(result)}`,
      ...caveatsOf(results),
      ...[mendWords(result) ?? []].flat(),
      ...instructorLines(results, result),
    ];
    const score = element("system-out", {}, escapeMarkup(said.join("\n")));
    yield `${element("testsuite", { name: result.id, ...counts, time: 0 }, `\n${[...lines, score].join("\n")}\n`)}\n`;
  }
  yield "</testsuites>\n";
}

export function junitXml(results: Results, path = "."): string {
  return [...junitParts(results, path)].join("");
}
