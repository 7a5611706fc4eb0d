// Runs a suite by the instructor's own command, and reads the JUnit XML or TAP that this writes.
import { textOfFile } from "../files/text.js";
import type { NamedCase } from "../model/case.js";
import { GraderFault } from "../model/errors.js";
import { printedText } from "../model/transcript.js";
import type { Invocation, Runnable, RunResult } from "./invocation.js";
import { type TestResult, testResultsIn } from "./test-results.js";

/** What a shell ends with when it does not find a program. */
const notFound = 127;
const maxMessage = 2000;

export async function runCommand(
  program: Runnable,
  report: string | undefined,
  { files, kase }: Pick<Invocation, "files" | "kase">,
): Promise<{ whole: RunResult; results: TestResult[] }> {
  const plain: NamedCase = { id: "", group: "", hidden: false, input: [], files: {}, ...kase };
  const writes = report === undefined ? undefined : { [report]: Buffer.of() };
  const whole = await program({ files, kase: { ...plain, writes }, input: { kind: "piped", text: "" } });
  const text = report === undefined ? printedText(whole) : textOfFile(whole.written?.[report] ?? Buffer.of());
  const results = await testResultsIn(text);
  if (results.length === 0 && whole.exitStatus === notFound)
    throw new GraderFault("the suite's command needs a program that is not installed here");
  return { whole, results };
}

/** The command is run once, and each test takes its result from that run. */
export function runningCommand(program: Runnable, report?: string): Runnable {
  let ran: ReturnType<typeof runCommand> | undefined;
  return async (invocation) => {
    ran ??= runCommand(program, report, invocation);
    const { whole, results } = await ran;
    const name = invocation.kase?.test?.name;
    // A line that the student's code prints may look like a result, but it cannot take the framework's own away.
    const listed = invocation.kase?.start?.unitTests?.tests.map((test) => test.name) ?? [];
    const isExtraCopy = (result: TestResult): boolean =>
      !listed.includes(result.name) && result.name.split("#")[0] === name?.split("#")[0];
    const own = results.filter((result) => result.name === name || isExtraCopy(result));
    const silent = { turns: [{ printed: "" }], stderr: "" };
    if (own.length === 0 && whole.ending !== "exited") return { ...whole, ...silent, written: undefined };
    if (own.length === 0) {
      const words = whole.problem?.message ?? "";
      return { ...silent, ending: "crashed", problem: { message: `The tests ended before this one. ${words}`.trim() } };
    }
    const failure = own.find(({ outcome }) => outcome !== "passed");
    const message =
      failure && (failure.outcome === "skipped" ? "It was skipped." : failure.message.slice(0, maxMessage));
    return { ...silent, ending: "exited", ruling: { passes: !failure, message } };
  };
}
