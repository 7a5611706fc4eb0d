import { numberInText } from "../compare/numbers.js";
import type { NamedCase } from "../model/case.js";
import type { Drawn } from "./draw-inputs.js";
import { linesIn, withText } from "./input.js";
import type { Shape } from "./shape.js";

const [maxOrigins, maxPlaces, maxPoints] = [6, 4, 40];
/** The range of a number is looked at in this many parts. */
const parts = 4;

/**
 * Finds where the words of the answer change as one number of an input grows, by halving. A limit on a value that is
 * worked out from several numbers, such as an average, is hardly ever hit by chance.
 */
export async function turningPoints<Answered extends Drawn & { kase: NamedCase }>(
  shape: Shape,
  answer: (drawn: Drawn) => Promise<Answered | undefined>,
): Promise<Answered[]> {
  const found: Answered[] = [];
  for (const [origin, start] of shape.inputs.slice(0, maxOrigins).entries()) {
    for (const { field, row, column, text } of shape.freePlacesIn(start).slice(0, maxPlaces)) {
      if (field.kind !== "number") continue;
      const scale = 10 ** field.decimals;
      const probe = async (
        steps: number,
      ): Promise<{ steps: number; words: string; answered: Answered } | undefined> => {
        const input = shape.completed(withText(start, row, column, String(steps / scale)), "within");
        const answered = input && (await answer({ input, origin, reach: "within" }));
        return answered && { steps, answered, words: answered.kase.expected?.replace(numberInText, "") ?? "" };
      };
      const [least, greatest] = [field.least * scale, field.greatest * scale];
      const marks = Array.from({ length: parts + 1 }, (_, part) => least + ((greatest - least) * part) / parts);
      const seen = [];
      for (const steps of new Set([...marks, Number(text) * scale].map(Math.round).sort((a, b) => a - b)))
        seen.push(await probe(steps));
      const valid = seen.flatMap((each) => each ?? []);
      for (const [at, upper] of valid.entries()) {
        let [low, high] = [valid[at - 1], upper];
        if (!low || low.words === high.words || found.length >= maxPoints) continue;
        while (high.steps - low.steps > 1) {
          const middle = await probe(Math.floor((low.steps + high.steps) / 2));
          if (!middle) break;
          if (middle.words === low.words) low = middle;
          else high = middle;
        }
        found.push(low.answered, high.answered);
      }
    }
  }
  const known = new Set(shape.inputs.map((input) => linesIn(input).join("\n")));
  return found.filter(({ input }) => !known.has(linesIn(input).join("\n")));
}
