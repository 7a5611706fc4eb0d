import { Interpreter, type Observation } from "../3-observe/observation.js";
import type { Plan } from "../3-observe/plan.js";
import type { Finding } from "../model/evaluation.js";
import { printedText } from "../model/transcript.js";
import { exampleOf } from "./example.js";
import type { Explainer } from "./explainer.js";

/** A cause that shows in a failed run itself, on any assignment. */
interface Symptom extends Omit<Finding, "example"> {
  /** `all` is every run of the same program. */
  shows(failed: Observation, all: Observation[], plan: Plan): Promise<boolean>;
}

export const readsNothing = "reads-nothing";

const symptoms: Symptom[] = [
  {
    id: "wrong-stream",
    title: "The answer goes to standard error",
    message:
      "Your answer is right, but it is printed to standard error, and only standard output counts. Print it in the ordinary way.",
    async shows({ kase, transcript }, _, plan) {
      const { stderr } = transcript;
      if (stderr.trim() === "" || kase.stderr !== undefined || kase.test) return false;
      const moved = { ...transcript, turns: [{ printed: printedText(transcript) + stderr }] };
      return (await plan.faultsOf(new Interpreter(plan.assignment, undefined).read(kase, moved))).length === 0;
    },
  },
  {
    id: readsNothing,
    title: "The program ends without reading its input",
    message:
      "It never asks for input, so it cannot see what a test types. Read from standard input, and check that your main function is really called.",
    async shows({ kase, transcript }, all) {
      const isAlike = (other: Observation): boolean =>
        printedText(other.transcript) === printedText(transcript) && other.transcript.turns.length === 1;
      return kase.input.length > 0 && !kase.start?.drivers && transcript.readNothing === true && all.every(isAlike);
    },
  },
];

/** Names what stored cases fail by, where their runs show it. It changes no points. */
export const nameSymptoms: Explainer = async ({ evidence, oracle }, { hypothesis }) => {
  const { plan } = evidence.observer;
  if (plan.key.suite.reference || hypothesis.length > 0) return {};
  const causes = new Map<string, string>();
  const findings: Finding[] = [];
  const all = evidence.all();
  for (const observation of all.filter(({ transcript }) => transcript.ending === "exited")) {
    const [look] = await plan.faultsOf(observation);
    if (!look) continue;
    const alike = all.filter(({ kase }) => kase.start?.id === observation.kase.start?.id);
    for (const { shows, ...finding } of symptoms) {
      if (causes.has(observation.kase.id) || !(await shows(observation, alike, plan))) continue;
      causes.set(observation.kase.id, finding.id);
      if (!findings.some(({ id }) => id === finding.id))
        findings.push({ ...finding, example: await exampleOf({ observation, look }, oracle, []) });
    }
  }
  return { findings, causes };
};
