import { join } from "node:path";
import * as z from "zod";
import { readIfThere } from "../files/read.js";
import { textOfFile } from "../files/text.js";
import { messageOf, UsageError } from "../model/errors.js";
import type { SubmissionResult } from "../model/results.js";

const names = z.array(z.string()).optional();
const label = z.object({
  about: z.string().optional(),
  status: z.enum(["graded", "build-failed", "not-graded"]).optional(),
  score: z.union([z.number(), z.tuple([z.number(), z.number()])]).optional(),
  loses: names,
  mayLose: names,
  findings: names,
});
const labelFile = z.object({ format: z.literal(1), submissions: z.record(z.string(), label) });

/** The result that an example submission should get. */
export type Label = z.infer<typeof label>;

export const labelsFile = "expected.json";

export function readLabels(folder: string): Record<string, Label> | undefined {
  const bytes = readIfThere(join(folder, labelsFile));
  try {
    return bytes && labelFile.parse(JSON.parse(textOfFile(bytes))).submissions;
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, " ") : messageOf(error);
    throw new UsageError(`${join(folder, labelsFile)} cannot be read: ${why}.`);
  }
}

/** Every way in which a result is not what its label says. */
export function faultsAgainst(
  { status, score, loses, mayLose = [], findings }: Label,
  result: SubmissionResult,
): string[] {
  if (status ? result.status !== status : result.status === "not-graded")
    return [`${result.status}: ${result.reason ?? ""}`];
  const [low = -Infinity, high = low === -Infinity ? Infinity : low] = [score ?? []].flat();
  const lost = result.items.filter((item) => item.score < item.maxScore).map(({ id }) => id);
  const named = result.findings.map(({ id }) => id);
  return [
    ...(result.score !== null && (result.score < low || result.score > high)
      ? [`should score ${[score].flat().join(" to ")}`]
      : []),
    ...(loses ?? []).filter((id) => !lost.includes(id)).map((id) => `should lose points in ${id}`),
    ...lost.filter((id) => loses && ![...loses, ...mayLose].includes(id)).map((id) => `should keep ${id}`),
    ...(findings ?? []).filter((id) => !named.includes(id)).map((id) => `should get ${id}`),
    ...result.findings
      .filter(({ id, cost }) => findings && cost > 0 && !findings.includes(id))
      .map(({ id }) => `should not get ${id}`),
  ];
}
