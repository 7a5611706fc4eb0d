import type { Launch } from "../languages/launch.js";
import { GraderFault } from "../model/errors.js";
import type { UnitTest } from "../model/start.js";
import type { Invocation, Runnable, RunResult } from "./invocation.js";
import { askRunner, type Report, type Reported } from "./test-reports.js";

type Ask = (tests: string[]) => Promise<Reported>;

const failures = ["fail", "error", "skip", "exit"];
const endedEarly = "The program ended before the test was over. Look for a call of exit.";

function classOf(test: string): string {
  return test.slice(0, test.lastIndexOf(".") + 1);
}

/** Smaller batches in which a hang outside any test can be told from the tests that it does not touch. */
function split(tests: string[], hasStarted: boolean): string[][] {
  const classes = [...new Set(tests.map(classOf))];
  if (classes.length > 1) return classes.map((name) => tests.filter((test) => classOf(test) === name));
  const half = tests.length >> 1;
  return hasStarted && half > 0 ? [tests.slice(0, half), tests.slice(half)] : [];
}

/**
 * Runs one file of unit tests. They run together, as they would by hand, since one may rest on what another left behind.
 * A test that hangs or ends the process is taken out, and the rest are run again.
 */
export class UnitTestRuns {
  private readonly runs = new Map<string, RunResult>();
  private readonly reruns = new Map<string, Promise<void>>();
  private settled?: Promise<void>;

  constructor(
    private readonly program: Runnable,
    private readonly launch: Launch,
    private readonly tests: Pick<UnitTest, "name" | "skipped">[],
    /** Each of these that fails among the others is run once more, alone, and that run counts. */
    private readonly independent: string[] = [],
  ) {}

  async run(test: string, { files, kase }: Pick<Invocation, "files" | "kase">): Promise<RunResult> {
    const ask: Ask = (tests) => askRunner(this.program, tests, { files, kase });
    this.settled ??= this.settle(
      this.tests.map(({ name }) => name),
      ask,
    );
    await this.settled;
    if (this.independent.includes(test) && !this.runs.get(test)?.ruling?.passes) {
      if (!this.reruns.has(test)) this.reruns.set(test, this.settle([test], ask));
      await this.reruns.get(test);
    }
    const run = this.runs.get(test);
    if (!run) throw new GraderFault("the test framework did not run one of the assignment's tests");
    return run;
  }

  /** The tests that pass in a single run. */
  async passing(invocation: Pick<Invocation, "files" | "kase">): Promise<ReadonlyMap<string, RunResult>> {
    const names = this.tests.map(({ name }) => name);
    const { reports, whole } = await askRunner(this.program, names, invocation);
    if (reports.at(-1)?.kind === "done") for (const test of names) await this.record(test, reports, whole);
    return new Map([...this.runs].filter(([, run]) => run.ruling?.passes));
  }

  private async settle(tests: string[], ask: Ask): Promise<void> {
    if (tests.length === 0) return;
    const { reports, whole, rest } = await ask(tests);
    if (reports.at(-1)?.kind === "done") {
      for (const test of tests) await this.record(test, reports, whole);
      return;
    }
    const current = reports.findLast(({ kind }) => kind === "start" || kind === "end");
    const isLoaded = reports.some(({ kind }) => kind === "loaded");
    const batches =
      current?.kind === "start" && tests.includes(current.name)
        ? [tests.filter((test) => test !== current.name)]
        : isLoaded
          ? split(tests, current !== undefined)
          : [];
    const hasEnded = whole.ending === "exited" || whole.ending === "still-waiting";
    const { turns, stderr, exitStatus, waitedAtEnd, ...outcome } = whole;
    const stopped: RunResult = {
      turns: [{ printed: rest }],
      stderr: "",
      ...(hasEnded ? { ending: "crashed", problem: { message: endedEarly } } : outcome),
    };
    for (const test of tests) if (!batches.flat().includes(test)) this.runs.set(test, stopped);
    for (const batch of batches) await this.settle(batch, ask);
  }

  /** A test passes if it ended, and nothing went wrong in it. One that never began fails by what stopped its class. */
  private async record(test: string, reports: Report[], { home = "" }: RunResult): Promise<void> {
    const own = reports.filter(({ name }) => name === test);
    const isAround = ({ name }: Report): boolean =>
      name === "" || [".", "$", "#"].some((mark) => test.startsWith(name + mark));
    const relevant = own.length > 0 ? own : reports.filter(isAround);
    const count = (...kinds: string[]): number => relevant.filter(({ kind }) => kinds.includes(kind)).length;
    if (count("end", "off", ...failures) === 0) return;
    // What the instructor's own mark skips costs nothing, unless the mark may ask about the student's code.
    const isExcused = count("end") > count("off") || this.tests.some(({ name, skipped }) => name === test && skipped);
    const failure = relevant.find(({ kind }) => failures.includes(kind) || (kind === "off" && !isExcused));
    const printed = own.map((report) => (report.kind === "start" ? "" : report.printed)).join("");
    const run: RunResult = { turns: [{ printed }], stderr: "", ending: "exited" };
    const score = own.findLast(({ kind }) => kind === "score");
    const earned = score && Math.max(0, Number(score.text) || 0);
    if (earned !== undefined && (earned > 0 || !failure)) {
      // A test that sets its own score keeps that, whatever happens in it afterwards.
      const awarded = `The test gives ${Math.round(100 * earned)}% of its points.`;
      const message = failure?.kind === "fail" ? `${awarded} ${failure.text}` : awarded;
      this.runs.set(test, { ...run, ruling: earned >= 1 ? { passes: true } : { passes: false, message, earned } });
    } else if (failure?.kind === "error" || failure?.kind === "exit") {
      const crash = { stderr: failure.text, addresses: [], ranOutOfStack: false, home };
      const problem = failure.kind === "exit" ? { message: endedEarly } : await this.launch.explain(crash);
      this.runs.set(test, { ...run, ending: "crashed", problem });
    } else {
      const message = failure && (failure.kind === "fail" ? failure.text : `It was skipped: ${failure.text}`);
      this.runs.set(test, { ...run, ruling: { passes: !failure, message } });
    }
  }
}
