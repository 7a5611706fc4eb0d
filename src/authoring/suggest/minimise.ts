import { linesIn } from "../../derive/input.js";
import { smallerInputs } from "../../derive/shrink.js";
import type { Derived, Deriver } from "../../pipeline/deriver.js";
import type { Ask } from "./panel.js";

const maxTries = 400;

/** Ever smaller inputs that one program still fails, the smallest first. */
export async function shrunk(start: Derived, deriver: Deriver, ask: Ask): Promise<Derived[]> {
  const { family, reach, origin } = start;
  const steps: Derived[] = [];
  const seen = new Set(family.shape.inputs.map((input) => linesIn(input).join("\n")));
  let tries = 0;
  const next = async ({ input: from }: Derived): Promise<Derived | undefined> => {
    for (const input of smallerInputs(family.shape, from, reach)) {
      const text = linesIn(input).join("\n");
      if (seen.has(text)) continue;
      seen.add(text);
      if (++tries > maxTries) break;
      const smaller = await deriver.answered(family, { input, origin, reach });
      if (smaller && (await ask(smaller.kase)) === "fails") return smaller;
    }
    return undefined;
  };
  for (let step = await next(start); step; step = await next(step)) steps.unshift(step);
  return steps;
}
