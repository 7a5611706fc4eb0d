import { openDownload } from "../../1-intake/download.js";
import { unpack } from "../../1-intake/unpack.js";
import { parse } from "../../2-parse/project.js";
import { Observer } from "../../3-observe/observer.js";
import { differsOnlyInRounding } from "../../compare/numbers.js";
import type { NamedCase } from "../../model/case.js";
import { inParallel } from "../../model/in-parallel.js";
import type { Project } from "../../model/project.js";
import { printedText } from "../../model/transcript.js";
import { ourFolders } from "../../pipeline/grade-class.js";
import type { Grader } from "../../pipeline/grader.js";

/** A program that passes all the assignment's tests. */
export interface Member {
  id: string;
  project: Project;
}

/** `rounds`: it differs from the solution only in the last place of a decimal, as a right program may. */
export type Outcome = "passes" | "fails" | "rounds" | "not-run";

export type Ask = (kase: NamedCase) => Promise<Outcome>;

/** The programs of a class that pass all the tests there are, and so can show what those miss. */
export class Panel {
  private constructor(
    private readonly grader: Grader,
    private readonly jobs: number,
    readonly members: Member[],
    readonly classSize: number,
  ) {}

  static async open(grader: Grader, classPath: string, jobs: number): Promise<Panel> {
    const { loaded } = grader;
    const download = await openDownload(classPath, ourFolders(loaded, {}));
    const tests = new Set(loaded.fixedCases.map(({ id }) => id));
    try {
      const members = await inParallel(download.deliveries, jobs, async ({ id, entries }): Promise<Member[]> => {
        // What cannot be read is for `grade` to report.
        const project = await unpack(entries)
          .then((files) => parse(files, loaded.assignment))
          .catch(() => undefined);
        const assessment = project && (await grader.assess(project));
        const passes =
          assessment?.status === "graded" &&
          assessment.evaluation.checks.every((check) => check.verdict === "passed" || !tests.has(check.id));
        return project && passes ? [{ id, project }] : [];
      });
      return new Panel(grader, jobs, members.flat(), download.deliveries.length);
    } finally {
      download.close();
    }
  }

  /** Lends out one program, to be asked about cases. */
  async consult<T>({ project }: Member, use: (ask: Ask) => Promise<T>): Promise<T> {
    const { plan } = await this.grader.prepare();
    return this.grader.withProgram(project, async (program) => {
      const observer = await Observer.probe(plan, program);
      return use(async (kase) => {
        const seen = await observer.observe(kase);
        if (!seen || seen.unfinished) return "not-run";
        if ((await plan.faultsOf(seen)).length === 0) return "passes";
        return differsOnlyInRounding(printedText(seen.transcript), kase.expected ?? "") ? "rounds" : "fails";
      });
    });
  }

  /** For each case, what each member does in it. */
  async outcomesIn(cases: NamedCase[]): Promise<Outcome[][]> {
    const byMember = await inParallel(cases.length > 0 ? this.members : [], this.jobs, (member) =>
      this.consult(member, async (ask) => {
        const outcomes: Outcome[] = [];
        for (const kase of cases) outcomes.push(await ask(kase));
        return outcomes;
      }),
    );
    return cases.map((_, at) => byMember.map((outcomes) => outcomes[at] ?? "not-run"));
  }
}
