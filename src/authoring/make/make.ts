// Makes a whole assignment from a solution. Nothing is written to the instructor's folder here.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readSources } from "../../2-parse/source.js";
import { filesOfCase } from "../../assignment/case-files.js";
import { type LoadedAssignment, loadAssignment } from "../../assignment/load.js";
import type { Settings } from "../../assignment/settings-schema.js";
import { callsText } from "../../calls/doctest.js";
import { under } from "../../files/read.js";
import { removeTree } from "../../files/remove.js";
import { type FileSet, writeFiles } from "../../files/write.js";
import { signaturesOf } from "../../languages/signatures.js";
import { type NamedCase, typedText } from "../../model/case.js";
import { GraderFault, messageOf, Ungradable, UsageError } from "../../model/errors.js";
import { prove } from "../../pipeline/proof/prove.js";
import { proofWords } from "../../pipeline/proof/words.js";
import { invocationOf } from "../../run/invocation.js";
import { languagesWords } from "../import/calls.js";
import { chooseFor } from "../import/comparison.js";
import { callCosts, costComments, costNote, slipNote, usualCosts } from "../import/costs.js";
import type { Files } from "../import/found.js";
import { settingsText } from "../import/settings-text.js";
import { withSolutionSource } from "../solution.js";
import { type Choice, chooseTests } from "./choose.js";
import { consoleSubject } from "./console.js";
import { type Examples, examplesOf } from "./examples.js";
import { FunctionTests } from "./functions.js";
import { Workshop } from "./workshop.js";

export interface Givens {
  solution: Files;
  provided: Files;
  starter: Files;
  examples: string[];
}

export interface Made extends Choice {
  files: FileSet;
  hidden: number;
  /** Where the tests can be read. */
  place: string;
  notes: string[];
}

type Named = NamedCase & { isMade: boolean };

const promptNote = "The solution prints prompts, and students may word theirs in any way or leave them out.";
const madeComment =
  "These were made from the solution. Where most otherwise correct students fail one, their scores wait for your answer.";

/** The smallest are shown, so that students see the edge cases, and of the rest every third. */
function namedCases({ tests }: Choice): Named[] {
  return [...tests].flatMap(([{ name }, own]) => {
    const examples = own.filter(({ isExample }) => isExample).length;
    return own.map(({ kase, isExample }, at) => {
      const number = at - examples + 1;
      const hidden = !isExample && (number <= (own.length - examples) / 2 ? number % 3 === 0 : number % 3 !== 0);
      const id = isExample ? `example-${at + 1}` : `made-${String(number).padStart(2, "0")}${hidden ? "-hidden" : ""}`;
      return { ...kase, id: kase.steps ? `${name}-${id}` : id, hidden, isMade: !isExample };
    });
  });
}

function folderOf(
  cases: Named[],
  { solution, provided, starter }: Givens,
  hasPrompts = false,
): { files: FileSet; notes: string[] } {
  const isCalls = cases.some(({ steps }) => steps);
  const callFiles = [false, true].flatMap((hidden) => {
    const tests = cases.flatMap(({ id, steps, ...kase }) =>
      steps && kase.hidden === hidden ? callsText(steps, id) : [],
    );
    return tests.length > 0 ? [[hidden ? "hidden-calls.txt" : "calls.txt", tests.join("\n")] as const] : [];
  });
  const [choice] = isCalls
    ? []
    : chooseFor(
        cases.map((kase) => ({ input: Buffer.from(typedText(kase)), output: Buffer.from(kase.expected ?? "") })),
      );
  const has = (files: Files, name: string): string | undefined => (Object.keys(files).length > 0 ? name : undefined);
  const settings: Settings = {
    ...{
      format: 1,
      solution: "solution",
      starter: has(starter, "starter"),
      provided: has(provided, "provided") ? ["provided"] : undefined,
    },
    ...(isCalls
      ? { calls: callFiles.map(([name]) => name) }
      : { compare: hasPrompts ? "ignore-prompts" : choice?.compare }),
    made: cases.some(({ isMade }) => isMade) ? [isCalls ? "*-made-*" : "made-*"] : undefined,
    rubric: [{ id: "tests", title: "Tests", points: 100, cases: ["*"] }],
    costs: isCalls ? callCosts : usualCosts,
  };
  const why = hasPrompts ? [promptNote] : choice ? [choice.why] : [];
  const files = {
    ...{
      ...under("solution", solution),
      ...under("provided", provided),
      ...under("starter", starter),
      ...Object.fromEntries(callFiles),
    },
    ...Object.assign(
      {},
      ...cases.map((kase) => (kase.steps ? {} : under(`cases/${kase.id}`, filesOfCase(kase, kase.expected ?? "")))),
    ),
    "assignment.yaml": settingsText(settings, {
      compare: why,
      made: [madeComment],
      costs: costComments.slice(Number(isCalls)),
    }),
  };
  const tests = cases.flatMap(({ steps }) => (steps ? { steps } : []));
  return { files, notes: isCalls ? [languagesWords(tests), slipNote] : [...why, costNote] };
}

async function withFolder<T>(
  files: FileSet,
  generating: boolean,
  use: (loaded: LoadedAssignment) => Promise<T>,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "gridgrade-make-"));
  const remove = (): void => removeTree(folder);
  process.once("exit", remove);
  try {
    writeFiles(folder, files);
    return await use(await loadAssignment(folder, { generating }));
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof Ungradable || error instanceof GraderFault)) throw error;
    const message = messageOf(error).replaceAll(join(folder, "solution"), "The solution").replaceAll(folder, "");
    throw error instanceof GraderFault ? new GraderFault(message) : new UsageError(message);
  } finally {
    process.off("exit", remove);
    remove();
  }
}

/** Cases that are enough to build the solution with. */
function firstCases(examples: Examples): Named[] {
  const bare = { group: "", hidden: false, isMade: false, files: {}, input: [] };
  if (examples.kind === "console")
    return examples.inputs.slice(0, 1).map((input) => ({ ...bare, id: "example", input }));
  const tests = [...examples.given, ...examples.guessed.flat()];
  return tests.map((test, at) => ({
    ...bare,
    id: `example-${at}`,
    steps: test.map((each) => ({ answer: "", printed: "", ...each })),
  }));
}

export async function makeAssignment(givens: Givens, tell: (step: string) => void): Promise<Made> {
  const sources = await readSources(Object.entries(givens.solution).map(([path, bytes]) => ({ path, bytes })));
  const signatures = await signaturesOf(sources);
  const examples = examplesOf(givens.examples, sources, signatures);
  tell("Running the solution on its examples");
  let hasPrompts = false;
  const choice = await withFolder(folderOf(firstCases(examples), givens).files, true, (loaded) =>
    withSolutionSource(loaded, {}, (project, grader) =>
      grader.withProgram(project, async (plain, { bench, parts }) => {
        const [workshop, model] = [new Workshop(project, plain, bench), loaded.fixedCases[0] as NamedCase];
        if (examples.kind === "console") {
          const subject = await consoleSubject(examples, workshop, model);
          hasPrompts = subject.hasPrompts;
          return chooseTests([subject], workshop, signatures, tell);
        }
        await plain(invocationOf({ ...model, steps: [], expected: undefined }));
        if (parts?.buildFailure) throw parts.buildFailure;
        return chooseTests(
          await new FunctionTests(workshop, model, signatures).subjectsOf(examples),
          workshop,
          signatures,
          tell,
        );
      }),
    ),
  );
  const cases = namedCases(choice);
  const { files, notes } = folderOf(cases, givens, hasPrompts);
  tell("Checking the assignment");
  const proven = await withFolder(files, false, prove);
  const [failure] = [...(proven.solution?.failures ?? [])];
  if (failure ?? proven.solution?.obstacle)
    throw new UsageError(
      `The solution does not pass the tests that were made from it, so it may be random. ${failure ? `In ${failure[0]}: ${failure[1]}` : proven.solution?.obstacle}`,
    );
  const untested =
    examples.kind === "functions" && examples.untested.length > 0
      ? [`Not tested: ${examples.untested.join("; ")}. An --example that calls a function has it tested.`]
      : [];
  return {
    ...{ ...choice, files, hidden: cases.filter(({ hidden }) => hidden).length },
    place: examples.kind === "functions" ? "calls.txt" : "cases",
    notes: [...untested, ...notes, ...proofWords(proven)],
  };
}
