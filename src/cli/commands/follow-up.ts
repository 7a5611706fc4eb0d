import { actionSchema } from "../../6-class/journal-format.js";
import { scoredIdsOf } from "../../6-class/teams.js";
import { currentResults } from "../../7-publish/current-results.js";
import { markerIn } from "../../7-publish/decision-files.js";
import { aboutWords, scoreChangeWords } from "../../7-publish/formats/follow-up-words.js";
import { type FollowUpLine, followUpLinesOf, followUpsCsv } from "../../7-publish/formats/follow-ups.js";
import { jsonOf } from "../../7-publish/formats/safe-text.js";
import { wrap } from "../../7-publish/formats/text/layout.js";
import { OutputFolder, outputFolderAt } from "../../7-publish/output-folder.js";
import { idKey } from "../../files/csv.js";
import { UsageError } from "../../model/errors.js";
import type { FollowUp } from "../../model/follow-up.js";
import type { Results } from "../../model/results.js";
import { ownEntries } from "../../review/state/conflicts.js";
import { Desk } from "../../review/state/desk.js";
import { complain, exitStatus, say } from "../output.js";

interface Flags {
  regrade?: string;
  pair?: string[];
  answer?: string;
  state?: FollowUp["state"];
  note?: string;
  marker?: string;
  csv?: boolean;
  json?: boolean;
}

function linesOf(line: FollowUpLine): string[] {
  const { id, about, students, names, state, note, answer } = line;
  const who = students.map((student, at) => (names[at] === student ? student : `${names[at]} (${student})`));
  return [
    ...wrap(`${aboutWords[about]}, ${state}: ${who.join(" and ")}`, `${id}  `),
    ...wrap(note, "  Note: "),
    ...wrap(answer, "  Answer: "),
    ...wrap(scoreChangeWords(line), "  "),
  ];
}

function wantedBy({ regrade, pair, answer, state, note = "" }: Flags): object | undefined {
  if (regrade !== undefined) return { kind: "follow-up", about: "regrade", who: [regrade], note, state };
  if (pair && pair.length !== 2) throw new UsageError("--pair takes the ids of two students.");
  if (pair) return { kind: "follow-up", about: "similarity", who: pair, note, state };
  if (answer !== undefined && !state) throw new UsageError("Say with --state whether it is upheld, dismissed or open.");
  if (answer === undefined && note) throw new UsageError("--note goes with --regrade, --pair or --answer.");
  return answer === undefined ? undefined : { kind: "answer", of: answer, state, answer: note };
}

/** A member of a team stands for the result that has their score. */
function ownerOf(id: string, { submissions }: Results): string {
  const owner = submissions.find((each) => scoredIdsOf(each).some((own) => idKey(own) === idKey(id)));
  if (!owner && !submissions.some((each) => each.id === id))
    complain(`Warning: These results have no submission by ${id}.`);
  return owner?.id ?? id;
}

async function updateReports(desk: Desk): Promise<void> {
  const folder = await OutputFolder.open(desk.out, () =>
    complain(`Another run is using ${desk.out}; waiting for it to end.`),
  );
  const { results, stored } = await desk.current();
  await folder.update(results, stored).finally(() => folder.close());
}

/** It goes the way of a decision in the review app, and returns the follow-up that it is about. */
async function save(out: string, wanted: object, marker: string | undefined): Promise<FollowUpLine[]> {
  const { data: action, error } = actionSchema.safeParse(wanted);
  if (!action) throw new UsageError(`That cannot be noted: ${error.issues[0]?.message}.`);
  const desk = await Desk.open(out, markerIn(out, marker));
  const before = await desk.current();
  const who = action.kind === "follow-up" && { who: action.who.map((id) => ownerOf(id, before.results)) };
  const { entry, after } = await desk.save({ ...action, ...who }, ownEntries(before).length);
  if (marker) complain("The reports get this at the next grade or term.");
  else await updateReports(desk);
  return followUpLinesOf(after.results).filter(({ id }) => id === (entry.kind === "answer" ? entry.of : entry.id));
}

export default async function followUp(folder: string, flags: Flags): Promise<number> {
  const wanted = wantedBy(flags);
  const lines = wanted
    ? await save(outputFolderAt(folder), wanted, flags.marker)
    : followUpLinesOf((await currentResults(folder)).results).filter(({ state }) => state === (flags.state ?? state));
  if (flags.json) process.stdout.write(jsonOf({ followUps: lines }));
  else if (flags.csv) process.stdout.write(followUpsCsv(lines));
  else say(lines.map((line) => linesOf(line).join("\n")).join("\n\n") || "There is nothing to follow up.");
  return exitStatus.done;
}
