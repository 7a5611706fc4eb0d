import { wrap } from "../../7-publish/formats/text/layout.js";
import { tableText } from "../../7-publish/formats/text/table.js";
import { type LoadedAssignment, loadAssignment } from "../../assignment/load.js";
import { unrunLines } from "../../authoring/unrun-lines.js";
import { type Verification, verifyMistakes } from "../../authoring/verify-mistakes.js";
import { verifyPrograms } from "../../authoring/verify-programs.js";
import { BuildFailure } from "../../languages/launch.js";
import { listed } from "../../model/words.js";
import type { GraderOptions } from "../../pipeline/grader.js";
import { hasSoundTests, prove } from "../../pipeline/proof/prove.js";
import { proofWords } from "../../pipeline/proof/words.js";
import { exitStatus, say } from "../output.js";

function rowOf({ program, scores, faults, skipped }: Verification): string[] {
  const range = [...new Set([Math.min(...scores), Math.max(...scores)])].join(" to ");
  const verdict =
    faults.length > 0
      ? `FAULT: ${[...new Set(faults)].slice(0, 3).join("; ")}`
      : skipped
        ? `skipped: ${skipped}`
        : "ok";
  return [program, scores.length > 0 ? range : "", verdict];
}

async function unrunWords(loaded: LoadedAssignment, flags: GraderOptions): Promise<string[]> {
  try {
    const places = (await unrunLines(loaded, flags)).map(
      ({ file, lines }) => `${file}, line${lines.length > 1 ? "s" : ""} ${listed(lines.map(String))}`,
    );
    return places.length === 0
      ? []
      : wrap(
          `No test runs these lines of your solution, so a program that leaves their work out gets full marks: ${places.join("; ")}.`,
        );
  } catch (error) {
    if (error instanceof BuildFailure) return ["Which lines of your solution the tests run could not be measured."];
    throw error;
  }
}

export default async function verify(name: string, flags: GraderOptions & { seed: number }): Promise<number> {
  const proven = await prove(await loadAssignment(name), flags);
  const { loaded, proof } = proven;
  const told = proofWords(proven).flatMap((line) => wrap(line));
  if (!hasSoundTests(proven)) {
    say([...told, "No other test is left, so nobody can be graded."].join("\n"));
    return exitStatus.fellShort;
  }
  const seeds = [0, 1, 2].map((offset) => flags.seed + offset);
  const rows = [
    ...(loaded.reference ? await verifyMistakes(loaded, loaded.reference, seeds) : []),
    ...(await verifyPrograms(loaded, flags)),
  ];
  say(tableText(["Program", "Score", "Result"], rows.map(rowOf)));
  if (loaded.reference) {
    const missed = rows.filter((row) => row.missedByFixedCases).map(({ program }) => program);
    say(wrap(`The reference and its mistakes were tried on seeds ${seeds.join(", ")}.`).join("\n"));
    say(wrap(`The fixed cases alone would miss: ${missed.join(", ") || "none"}.`).join("\n"));
  }
  // A unit test's run leaves out what is printed as a module is loaded.
  if (
    loaded.settings.solution &&
    rows[0]?.faults.length === 0 &&
    !rows[0].skipped &&
    !loaded.fixedCases.some(({ test }) => test)
  )
    told.push(...(await unrunWords(loaded, flags)));
  const faults = rows.filter((row) => row.faults.length > 0 || (row.skipped && process.env.CI === "true")).length;
  const verdicts = [
    ...(faults > 0 ? [`${faults} of ${rows.length} did not get the result that they should.`] : []),
    ...(proof.broken.length > 0 ? [`Broken tests: ${proof.broken.length}.`] : []),
  ];
  say([...told, verdicts.join(" ") || "No fault found."].join("\n"));
  return verdicts.length > 0 ? exitStatus.fellShort : exitStatus.done;
}
