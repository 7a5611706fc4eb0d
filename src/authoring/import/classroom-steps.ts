// Reads GitHub Classroom's tests, from autograding.json or from the steps of a workflow.
import { posix } from "node:path";
import { parse } from "yaml";
import * as z from "zod";
import { fieldsOf } from "../../files/fields.js";
import { textOfFile } from "../../files/text.js";
import { messageOf, UsageError } from "../../model/errors.js";
import type { Files } from "./found.js";

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? "");
const step = z.object({
  name: z.string(),
  setup: text,
  run: z.string(),
  input: text,
  output: text,
  comparison: z.enum(["included", "exact", "regex"]).nullish(),
  points: z.coerce.number().min(0).default(0),
  allOrNothing: z.boolean().optional(),
});
export type Step = z.infer<typeof step>;

export interface Classroom {
  path: string;
  steps: Step[];
}

const grader = /\bautograding-(io|command|python)-grader@/;

function stepsOfWorkflow(source: string): unknown[] {
  // An action gets each of its inputs as text.
  const jobs = Object.values(fieldsOf(fieldsOf(parse(source, { schema: "failsafe" })).jobs));
  return jobs
    .flatMap((job) => [fieldsOf(job).steps].flat().map(fieldsOf))
    .flatMap(({ uses, name, id, with: inputs }) => {
      const [, kind] = grader.exec(String(uses)) ?? [];
      const {
        command,
        input,
        "test-name": title,
        "setup-command": setup,
        "max-score": points,
        ...rest
      } = fieldsOf(inputs);
      const method = rest["comparison-method"] ?? "exact";
      if (!kind) return [];
      return {
        ...{ name: title ?? name ?? id ?? "Tests", setup, points: points || 0, input, output: rest["expected-output"] },
        run: kind === "python" ? "pytest" : command,
        comparison: method === "contains" ? "included" : method,
        allOrNothing: kind === "command",
      };
    });
}

/** A repository that has both forms has moved on to the workflow. */
export function classroomSteps(files: Files): Classroom | undefined {
  const paths = Object.keys(files);
  const workflow = paths.find((path) => /\.ya?ml$/.test(path) && grader.test(textOfFile(files[path] ?? Buffer.of())));
  const path = workflow ?? paths.find((each) => posix.basename(each) === "autograding.json");
  if (!path) return undefined;
  try {
    const source = textOfFile(files[path] ?? Buffer.of());
    const listed = workflow ? { tests: stepsOfWorkflow(source) } : JSON.parse(source);
    return { path, steps: z.object({ tests: z.array(step) }).parse(listed).tests };
  } catch (error) {
    throw new UsageError(
      `${path} cannot be read: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    );
  }
}
