import type { Example } from "../../model/evaluation.js";
import type { Question, Results } from "../../model/results.js";

export function questionWords({ tests, students, agreeing, disagreeing }: Question): string {
  const which =
    tests.length === 1 ? `the test ${tests[0]}, which was` : `some of the tests ${tests.join(", ")}, which were`;
  return `Does your handout ask for this? ${disagreeing} of the ${agreeing + disagreeing} students who pass every other test fail ${which} made from your solution. The handout may rule such input out, or the solution may be wrong there. ${students.length} scores are held until you answer.`;
}

/** The instructor's one question, with the shortest of its tests as a student failed it. */
export function questionIn({ question, submissions }: Results): { words: string; example?: Example } | undefined {
  if (!question) return undefined;
  const { tests, students } = question;
  const examples = submissions
    .filter(({ id }) => students.includes(id))
    .flatMap(({ checks, verdicts }) => verdicts?.handedIn.checks ?? checks)
    .flatMap(({ id, example }) => (example && tests.includes(id) && example.case === id ? example : []));
  const sizeOf = ({ calls = [], input }: Example): number => [...calls, ...input].join().length;
  const [example] = examples.sort((a, b) => sizeOf(a) - sizeOf(b));
  return { words: questionWords(question), example };
}
