import { readIfThere } from "../files/read.js";
import { textOfFile } from "../files/text.js";
import { UsageError } from "../model/errors.js";
import type { Results } from "../model/results.js";

/** Reads stored results, and checks them against the format. */
export async function readResults(file: string): Promise<Results> {
  const bytes = readIfThere(file);
  if (!bytes) throw new UsageError(`There is no results file at ${file}.`);
  let data: unknown;
  try {
    data = JSON.parse(textOfFile(bytes));
  } catch {
    throw new UsageError(`${file} is not JSON; it should be the results.json that gridgrade grade wrote.`);
  }
  const format = typeof data === "object" && data !== null && "format" in data ? data.format : undefined;
  if (typeof format === "number" && format > 1)
    throw new UsageError(`${file} has format ${format}, which needs a newer gridgrade.`);
  const { resultsSchema } = await import("./results-schema.js");
  const { error } = resultsSchema.safeParse(data);
  const [issue] = error?.issues ?? [];
  if (issue)
    throw new UsageError(
      `${file} is not a gridgrade results file: at ${issue.path.join(".") || "its top"}, ${issue.message}.`,
    );
  // The data itself is returned, so that fields which a later release adds are kept.
  return data as Results;
}
