import type { Construct } from "../../model/assignment.js";
import type { Project } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import { CallGraph, type Place, type Routine } from "./call-graph.js";

/** A function, those that are written in it, and the helpers that they call. */
function scopeOf(graph: CallGraph, name: string, surely: boolean): Routine[] {
  const own = new Set<Routine | undefined>();
  // A function comes after the one that it is written in.
  for (const routine of graph.routines) if (routine.name === name || own.has(routine.outer)) own.add(routine);
  return graph.reachedFrom(
    graph.routines.filter((routine) => own.has(routine)),
    surely,
  );
}

/** Where a program has a construct. With `surely`, a place that only may be one is left out. */
function placesOf(construct: Construct, graph: CallGraph, surely: boolean): Place[] {
  if ("function" in construct) return graph.routines.filter(({ name }) => name === construct.function);
  const scope = construct.within ? scopeOf(graph, construct.within, surely) : graph.routines;
  if ("call" in construct) {
    const wanted = `.${construct.call.replaceAll("::", ".")}`;
    // Writing a function of that name oneself is what forbidding the library's is for.
    const isOwn = (call: Routine["calls"][number]): boolean =>
      call.on !== "other" && graph.targetsOf(call, false).length > 0;
    return scope
      .flatMap(({ calls }) => calls)
      .filter((call) => `.${call.path}`.endsWith(wanted) && !(surely && isOwn(call)));
  }
  if (construct.uses === "loops") return scope.flatMap(({ loops }) => loops);
  return graph.recursiveAmong(scope, surely);
}

function wordsOf(construct: Construct): { present: string; absent: string } {
  if ("function" in construct)
    return { present: `It defines ${construct.function}`, absent: `No function is named ${construct.function}` };
  if ("call" in construct)
    return { present: `It calls ${construct.call}`, absent: `There is no call of ${construct.call}` };
  return construct.uses === "loops"
    ? { present: "This is a loop", absent: "There is no loop" }
    : { present: "This function calls itself, directly or through another", absent: "No function calls itself" };
}

/** What a syntax tree leaves in doubt counts for the student, both when a thing is required and when it is forbidden. */
export async function findConstructFault(
  project: Project,
  construct: Construct,
  isRequired: boolean,
): Promise<Problem | undefined> {
  const graph = await CallGraph.of(project);
  const within = "function" in construct ? undefined : construct.within;
  if (within && !graph.routines.some(({ name }) => name === within))
    return { message: `No function is named ${within}.` };
  const [place] = placesOf(construct, graph, !isRequired);
  const { present, absent } = wordsOf(construct);
  const where = within ? ` in ${within} or the functions that it calls` : "";
  if (isRequired) return place ? undefined : { message: `${absent}${where}, and the assignment asks for that.` };
  return (
    place && { message: `${present}, which the assignment does not allow${where}.`, file: place.file, line: place.line }
  );
}
