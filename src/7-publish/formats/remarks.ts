import { isMended } from "../../5-score/mend.js";
import type { Example } from "../../model/evaluation.js";
import { isForm } from "../../model/general-findings.js";
import { groupBy } from "../../model/group-by.js";
import { isSlip } from "../../model/mend.js";
import { sumOfPoints } from "../../model/points.js";
import type { CheckResult, FindingResult, SubmissionResult } from "../../model/results.js";
import type { Problem } from "../../model/transcript.js";
import { decidedWords } from "./decisions.js";
import { forStudent, verdictWords } from "./student-view.js";

/** One thing for a student to fix or to know. Every format tells the same story from these. */
export interface Remark {
  title: string;
  cost: number;
  /** The titles of the items that the cost comes from. */
  items: string[];
  /** What the instructor decided in place of the cost. */
  decided?: string;
  /** What is said before the example, a paragraph each. */
  paragraphs: string[];
  /** A place in the source, or a crash. */
  problem?: Problem;
  example?: Example;
  /** It is a finding, and not just a failed check. */
  isNamed: boolean;
}

/** A remark with the checks that it stands for. */
interface Entry extends Remark {
  /** Its finding's. */
  id?: string;
  checks: CheckResult[];
}

export const hiddenWords = "This is a hidden test, so its input and output are not shown.";

export function titleOf({ id, title }: Pick<FindingResult, "id" | "title">): string {
  return title ?? id.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
}

export function costWords({ cost, items, decided }: Remark, minus = "-"): string {
  if (decided) return decided;
  if (cost === 0) return "no cost";
  return `${minus}${cost} from ${items.length > 1 ? `${items.length} items` : items[0]}`;
}

/** How it failed, where neither its problem nor its example says so. */
function failureWords({ verdict, example, detail, notStarted }: CheckResult): string[] {
  if (notStarted ?? example?.notStarted)
    return ["This test could not be run, since something is missing or does not build."];
  if ((detail ?? example?.problem ?? example?.unanswered) !== undefined || (example && verdict === "wrong-output"))
    return [];
  return [`What went wrong: ${verdictWords[verdict]}.`];
}

function entriesOf({ findings, checks, items }: SubmissionResult): Entry[] {
  const itemsOf = (id: string): string[] => [items.find((item) => item.id === id)?.title ?? id];
  // Several slips have one id. A check belongs to the one whose example ends in the same way.
  const ownerOf = (check: CheckResult): FindingResult | undefined => {
    const alike = findings.filter(({ id }) => id === check.explainedBy);
    return alike.find(({ example }) => example && example.problem?.line === check.example?.problem?.line) ?? alike[0];
  };
  const byOwner = groupBy(checks, ownerOf);
  const checksOf = (finding: FindingResult): CheckResult[] => byOwner.get(finding) ?? [];
  // Unless it is charged or stands for some test, a slip's hint says all that there is to say.
  const isTold = (finding: FindingResult): boolean =>
    !isSlip(finding.id) || finding.cost > 0 || checksOf(finding).length > 0;
  // Beside spacing that does cost points, a remark that some is free would read as a contradiction.
  const isMoot = ({ id, cost }: FindingResult): boolean =>
    id === "whitespace" && cost === 0 && findings.some((other) => other.id === "only-spacing");
  const named = findings
    .filter((finding) => isTold(finding) && !isMoot(finding))
    .map((finding): Entry => {
      const { item, otherItems = [], cost, message, example, detail } = finding;
      const explained = checksOf(finding);
      const isHidden = !example && !isSlip(finding.id) && explained.some((check) => check.hidden);
      return {
        id: finding.id,
        title: titleOf(finding),
        cost: sumOfPoints([cost, ...explained.map((check) => check.cost)]),
        items: [
          ...new Set([item, ...otherItems, ...explained.flatMap((check) => (check.cost > 0 ? check.item : []))]),
        ].flatMap(itemsOf),
        paragraphs: [message, ...(isHidden ? [hiddenWords] : [])],
        problem:
          detail ?? (explained.find((check) => check.example?.case === example?.case)?.example ?? example)?.problem,
        example,
        checks: explained,
        isNamed: true,
      };
    });
  const failed = checks.filter(({ verdict, explainedBy }) => !["passed", "skipped"].includes(verdict) && !explainedBy);
  const others = failed.map((check): Entry => {
    const { item, cost, example, detail, hidden } = check;
    const paragraphs = [...failureWords(check), ...(hidden ? [hiddenWords] : [])];
    // A check's title says what should happen, so by itself it reads as a success.
    const title = `${example?.unanswered === undefined ? "Failed" : "Not finished"}: ${check.title}`;
    const problem = detail ?? example?.problem;
    return { title, cost, items: itemsOf(item), paragraphs, problem, example, checks: [check], isNamed: false };
  });
  return [...named, ...others];
}

/** A crash at one place, a prompt that we could not answer, no output at all, or the very same wrong answer. */
function causeOf({ isNamed, example, problem, paragraphs }: Entry): string | undefined {
  if (isNamed || (problem && !example)) return undefined;
  if (!example) return paragraphs.join();
  const { unanswered, actual, calls, driver, difference } = example;
  if (problem)
    return problem.line && problem.cause ? `${problem.file} ${problem.line} ${problem.cause}` : problem.message;
  if (unanswered !== undefined) return unanswered;
  const isSilent = actual === "" && difference.kind === "unread";
  return isSilent ? "silent" : JSON.stringify([calls, driver, difference]);
}

/** Equal tests can differ by a hundredth of a point, which is no reason to change their order. */
const beyondRounding = (difference: number): number => (Math.abs(difference) < 0.015 ? 0 : difference);

/** One cause is one entry, however many checks it fails. */
function merged(entries: Entry[]): Entry[] {
  const causes = new Map(entries.map((entry) => [entry, causeOf(entry)]));
  return entries.flatMap((entry) => {
    if (causes.get(entry) === undefined) return entry;
    const [first, ...rest] = entries
      .filter((other) => causes.get(other) === causes.get(entry))
      .sort((a, b) => Number(!a.problem?.values) - Number(!b.problem?.values) || beyondRounding(b.cost - a.cost));
    if (first !== entry) return [];
    if (rest.length === 0) return entry;
    const [all, titles] = [[entry, ...rest], rest.flatMap(({ checks }) => checks).map(({ title }) => title)];
    const more = titles.length > 6 ? ` and ${titles.length - 6} more` : "";
    return {
      ...entry,
      cost: sumOfPoints(all.map(({ cost }) => cost)),
      items: [...new Set(all.flatMap(({ items }) => items))],
      title: `${entry.title}, and ${rest.length} more`,
      paragraphs: [...entry.paragraphs, `The same goes for: ${titles.slice(0, 6).join("; ")}${more}.`],
      checks: all.flatMap(({ checks }) => checks),
    };
  });
}

/** What mending it would bring: its own points, and those of the checks that wait for it. */
function gainOf({ cost, checks: own }: Entry, checks: CheckResult[]): number {
  const waiting = new Set(own.map(({ id }) => id));
  let gain = cost;
  for (const id of waiting) {
    for (const check of checks.filter(({ waitsFor }) => waitsFor === id)) {
      waiting.add(check.id);
      gain += check.cost;
    }
  }
  return gain;
}

/** A program must build before it runs, and run to its end before its answers matter. Their form comes last. */
function stageOf({ id, checks, cost }: Entry): number {
  if (id === "syntax-slip") return 0;
  if (cost === 0 && checks.length === 0) return 4;
  if (id !== undefined && isForm(id)) return 3;
  return checks.some(({ verdict }) => verdict !== "wrong-output" && verdict !== "skipped") ? 1 : 2;
}

/** A failure that cannot be shown gives a student nothing to start from. */
const isUnseen = ({ isNamed, example, problem, checks }: Entry): boolean =>
  !isNamed && !example && !problem && checks.some(({ hidden }) => hidden);

/** What there is to fix, in the order in which to fix it. It holds nothing of a hidden case. */
export function remarksOf(result: SubmissionResult): Remark[] {
  return allRemarksOf(forStudent(result));
}

/** For the instructor, who may see hidden cases. */
export function allRemarksOf(result: SubmissionResult): Remark[] {
  if (result.reason !== undefined && !isMended(result)) return [];
  const waiting = result.checks.filter(({ waitsFor }) => waitsFor !== undefined);
  const alsoShown = ({ example }: Entry): string[] => {
    const titles = result.findings.filter(({ id }) => example?.alsoShows?.includes(id)).map(titleOf);
    return titles.length > 0 ? [`Your answer below is also changed by: ${titles.join("; ")}.`] : [];
  };
  const idsOf = (titles: string[]): string[] =>
    result.items.flatMap(({ id, title }) => (titles.includes(title) ? id : []));
  return merged(entriesOf(result))
    .map((entry) => ({
      ...entry,
      paragraphs: [...entry.paragraphs, ...alsoShown(entry)],
      // Where nothing ran, there is no output to show.
      example: entry.example?.notStarted ? undefined : entry.example,
      gain: gainOf(entry, waiting),
      decided: entry.cost > 0 ? decidedWords(result, idsOf(entry.items)) : undefined,
    }))
    .sort(
      (a, b) => Number(isUnseen(a)) - Number(isUnseen(b)) || stageOf(a) - stageOf(b) || beyondRounding(b.gain - a.gain),
    );
}
