import { firstFailure, type Rules } from "../calls/judge.js";
import { orderOf, repliesIn } from "../calls/wire.js";
import { languages, shipped } from "../languages/index.js";
import type { Launch } from "../languages/launch.js";
import { signaturesOf } from "../languages/signatures.js";
import type { Replies, Reply, Signature } from "../model/calls.js";
import { comparisonIn, type Setup } from "../model/case.js";
import { mentions, ownSources, type Project } from "../model/project.js";
import { type Problem, printedText } from "../model/transcript.js";
import { refusalOf } from "./call-problems.js";
import type { Runnable, RunResult } from "./invocation.js";

const endedEarly = "The program ended before the call returned. Look for a call of exit.";

export function rulesFor(kase: Setup, { language }: Pick<Replies, "language">): Rules {
  const { dialect } = (shipped({ language }) ?? languages.python).calls;
  return { surface: kase.start?.calls ?? { wanted: [], refusals: {} }, dialect, comparison: comparisonIn(kase) };
}

/** A program that is given each case's statements, and whose runs say what came of them. It is never told what is right. */
export function runningCalls(program: Runnable, launch: Launch, project: Project): Runnable {
  let declared: Promise<Signature[]> | undefined;
  const signatures = (): Promise<Signature[]> => {
    declared ??= signaturesOf(ownSources(project));
    return declared;
  };
  const withIntent = (reply: Reply): Reply =>
    reply.kind === "raised"
      ? { ...reply, isMeant: reply.types.length === 0 || mentions(project, reply.types[0] ?? "") }
      : reply;
  const crashed = (run: RunResult, problem: Problem): RunResult => {
    const { file, line, ...unplaced } = problem;
    const isPlaced = project.sources.some(({ handedInAs }) => handedInAs === file);
    return { ...run, ending: "crashed", limit: undefined, problem: isPlaced ? problem : unplaced };
  };

  const read = async (raw: RunResult, kase: Setup & { expected?: string }): Promise<RunResult> => {
    const { steps = [], expected } = kase;
    const { replies, printed } = repliesIn(printedText(raw));
    const calls = { language: project.language, replies: replies.map(withIntent), signatures };
    const run = { ...raw, turns: [{ printed }], calls };
    if (run.limit) return run;
    // With no answers yet, an exception may be the right one.
    const at =
      expected === undefined
        ? calls.replies.findIndex(({ kind }) => kind === "missing" || kind === "misfit")
        : firstFailure(steps, calls.replies, rulesFor(kase, calls));
    const [step, reply] = [steps[at], calls.replies[at]];
    const exited: RunResult = { ...run, ending: "exited", limit: undefined, problem: undefined };
    if (!reply) return replies.length < steps.length ? crashed(run, run.problem ?? { message: endedEarly }) : exited;
    if (reply.kind === "missing" || reply.kind === "misfit" || reply.misfit)
      return {
        ...crashed(
          run,
          await refusalOf(
            reply,
            steps,
            at,
            calls,
            project.calls?.wanted.map(({ name }) => name),
          ),
        ),
        notStarted: true,
      };
    if (reply.kind !== "raised" || (step?.raises && reply.isMeant)) return exited;
    const stderr = project.language === "cpp" ? `throwing an instance of '${reply.trace}'` : reply.trace;
    return crashed(run, await launch.explain({ stderr, addresses: [], ranOutOfStack: false, home: run.home ?? "" }));
  };

  return async ({ faultsIn, ...invocation }) => {
    const { kase = {} as Setup } = invocation;
    const raw = await program({
      ...invocation,
      input: { kind: "piped", text: orderOf(kase.steps ?? []) },
      // A value takes more room in a reply than in its test.
      expectedBytes: 4 * (invocation.expectedBytes ?? 0),
      faultsIn: faultsIn && (async (result) => faultsIn(await read(result, kase))),
    });
    return read(raw, kase);
  };
}
