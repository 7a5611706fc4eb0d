import { describeProblem } from "../../7-publish/formats/student-view.js";
import { exampleLines } from "../../7-publish/formats/text/example.js";
import { quoted, wrap } from "../../7-publish/formats/text/layout.js";
import { loadAssignment } from "../../assignment/load.js";
import { BuildFailure } from "../../languages/launch.js";
import { GraderFault, messageOf, Ungradable, UsageError } from "../../model/errors.js";
import { linesOf } from "../../model/transcript.js";
import { ourFolders } from "../../pipeline/grade-class.js";
import { Grader, type GraderOptions } from "../../pipeline/grader.js";
import { proveForGrading } from "../../pipeline/proof/prove.js";
import { replayCase } from "../../pipeline/replay.js";
import { projectAt } from "../../pipeline/solution.js";
import { exitStatus, say } from "../output.js";

export default async function replay(name: string, path: string, id: string, flags: GraderOptions): Promise<number> {
  const { loaded } = await proveForGrading(await loadAssignment(name), flags);
  const project = await projectAt(path, loaded.assignment, ourFolders(loaded, flags));
  const grader = await Grader.open(loaded, flags);
  try {
    const examiner = await grader.prepare();
    const kase = examiner.plan.cases.byId(id);
    if (loaded.proof?.broken.some((test) => test.id === id))
      throw new UsageError(`The case ${id} is broken, and counts for nobody; gridgrade verify says why.`);
    if (!kase && !loaded.assignment.groups[id]?.explore)
      throw new UsageError(`${loaded.assignment.id} has no case called ${id}. Copy the command from the report.`);
    const { dialog, failure } = await grader.withProgram(project, (program) =>
      replayCase(examiner, program, kase ?? id),
    );
    const screen = dialog
      .map(({ typed, printed }) => (typed === undefined ? printed : `«${typed}»\n${printed}`))
      .join("");
    const verdict = failure
      ? [...(failure.problem ? wrap(describeProblem(failure.problem)) : []), ...exampleLines(failure, "")]
      : [];
    const typesNothing = kase?.steps ?? kase?.test;
    const heading = typesNothing ? "What it printed:" : "The run, with what was typed in «»:";
    const run = typesNothing && screen === "" ? [] : [heading, ...quoted(linesOf(screen), "  ", 200), ""];
    const lines = [...run, ...verdict];
    say([...lines, failure ? "\nThis case fails." : "This case passes."].join("\n"));
    return failure ? exitStatus.fellShort : exitStatus.done;
  } catch (error) {
    if (error instanceof Ungradable) throw new GraderFault(messageOf(error));
    if (!(error instanceof BuildFailure)) throw error;
    say(wrap(`The program does not build. ${describeProblem(error.problem)}`).join("\n"));
    return exitStatus.fellShort;
  } finally {
    await grader.close();
  }
}
