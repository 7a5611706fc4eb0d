import { subjectOf } from "../assignment/calls.js";
import type { LoadedAssignment } from "../assignment/load.js";
import type { Statement } from "../model/calls.js";
import type { NamedCase } from "../model/case.js";
import type { Project } from "../model/project.js";
import type { Runnable } from "../run/invocation.js";
import { solutionOf } from "./solution.js";

type Lend = (solution: Project, use: (program: Runnable) => Promise<void>) => Promise<void>;

/** Answers calls that no test has, for as long as a class is graded. The solution is built when it is first asked. */
export class LentSolution {
  private program?: Promise<Runnable>;
  private loan?: Promise<void>;
  private giveBack = (): void => {};
  /** One run at a time, which its supervisor takes quickest. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly loaded: LoadedAssignment,
    private readonly lend: Lend,
  ) {}

  /** Nothing without a solution, or where that does not take the calls. */
  async answered(statements: Statement[], like: NamedCase): Promise<NamedCase | undefined> {
    if (!this.loaded.settings.solution) return undefined;
    const { answeredCalls } = await import("./derived-calls.js");
    const family = this.loaded.fixedCases.filter(
      ({ steps, hidden }) => steps && !hidden && subjectOf(steps) === subjectOf(like.steps ?? []),
    );
    const answer = this.queue
      .then(async () => answeredCalls([like, ...family], statements, await this.open()))
      .catch(() => undefined);
    this.queue = answer;
    const kase = await answer;
    return kase === "cut-off" ? undefined : kase;
  }

  async close(): Promise<void> {
    this.giveBack();
    await this.loan;
  }

  private open(): Promise<Runnable> {
    this.program ??= new Promise((resolve, reject) => {
      const isOver = new Promise<void>((end) => {
        this.giveBack = end;
      });
      const hold = (program: Runnable): Promise<void> => {
        resolve(program);
        return isOver;
      };
      this.loan = solutionOf(this.loaded)
        .then((solution) => this.lend(solution, hold))
        .catch(reject);
    });
    return this.program;
  }
}
