import { shellWord } from "../../7-publish/formats/safe-text.js";
import { quoted, wrap } from "../../7-publish/formats/text/layout.js";
import { loadAssignment } from "../../assignment/load.js";
import { accept, namesFor } from "../../authoring/suggest/accept.js";
import { suggest as findSuggestions, type Suggestions } from "../../authoring/suggest/suggest.js";
import { linesIn } from "../../derive/input.js";
import { linesOf, textOf } from "../../model/transcript.js";
import { counted, listed } from "../../model/words.js";
import { withClassSandbox } from "../../pipeline/class-sandbox.js";
import type { GraderOptions } from "../../pipeline/grader.js";
import { consentsToNoSandbox } from "../consent.js";
import { exitStatus, say } from "../output.js";

function headline({ cases, tried, panel }: Suggestions): string {
  if (!panel)
    return `Your tests give ${counted(cases.length, "new input")}. Name a class too, to keep only those that show something.`;
  const basis = `${panel.passing} of the ${panel.of} programs pass all your tests, and were tried on ${counted(tried, "derived input")}.`;
  const caught = new Set(cases.flatMap(({ failing = [] }) => failing)).size;
  const these = cases.length === 1 ? "This input fails" : `These ${cases.length} inputs fail`;
  return `${basis} ${caught === 0 ? "There is no test to suggest." : `${these} ${counted(caught, "program that passes", "programs that pass")} all your tests.`}`;
}

function caseLines({ input, kase, failing, reach }: Suggestions["cases"][number], name: string): string[] {
  return [
    ...wrap(failing ? `${name} fails ${failing.length}: ${listed(failing.map(({ id }) => id))}` : name),
    ...(reach === "within"
      ? []
      : wrap("It is smaller than anything in your tests. Check that the handout allows it.", "  ")),
    ...["  Input:", ...quoted(linesIn(input), "    ")],
    ...["  Your solution prints:", ...quoted(linesOf(kase.expected ?? ""), "    ")],
  ];
}

function disputeLines({ panel }: Suggestions): string[] {
  const [smallest] = panel?.disputed.toSorted((a, b) => a.input.flat().length - b.input.flat().length) ?? [];
  if (!panel || !smallest) return [];
  return [
    ...wrap(
      `Left out: ${counted(panel.disputed.length, "input")} on which most of those programs disagree with your solution. The handout may rule such input out, or the solution may be wrong on it. One is:`,
    ),
    ...quoted(linesIn(smallest.input), "    "),
  ];
}

export default async function suggest(
  name: string,
  classPath: string | undefined,
  flags: GraderOptions & { accept?: boolean },
): Promise<number> {
  const loaded = await loadAssignment(name);
  const find = (sandbox: GraderOptions["sandbox"]): Promise<Suggestions> =>
    findSuggestions(loaded, classPath, { ...flags, sandbox });
  const suggestions = await (classPath === undefined
    ? find(flags.sandbox)
    : withClassSandbox(flags.sandbox, find, consentsToNoSandbox));
  const cases = suggestions.cases.map(({ kase }) => kase);
  const names = namesFor(cases, loaded);
  if (flags.accept) await accept(loaded, cases);
  const again = [
    "gridgrade suggest",
    ...[name, ...(classPath ? [classPath] : [])].map((word) => shellWord(word)),
    ...(flags.seed === 1 ? [] : [`--seed ${flags.seed}`]),
    ...(flags.sandbox === "auto" ? [] : [`--sandbox ${flags.sandbox}`]),
    "--accept",
  ];
  const closing = flags.accept
    ? wrap(
        `Added ${counted(cases.length, "case")} to ${name}. They share the points with your own, as the rubric in assignment.yaml now shows. Grade again for them to count; to drop one, delete its folder in cases/ and any line that names it.`,
      )
    : [
        ...wrap("Nothing was changed. Check each input against your handout, and then add them with:"),
        `  ${again.join(" ")}`,
      ];
  const sections = [
    wrap(headline(suggestions)),
    ...suggestions.cases.map((each, at) => caseLines(each, names[at] ?? "")),
    disputeLines(suggestions),
    cases.length > 0 ? closing : [],
  ];
  say(
    sections
      .filter(({ length }) => length > 0)
      .map(textOf)
      .join("\n"),
  );
  return exitStatus.done;
}
