import { isLoose, type NamedCase } from "../model/case.js";
import { groupBy } from "../model/group-by.js";
import { linesOf, textOf } from "../model/transcript.js";
import type { Drawn } from "./draw-inputs.js";
import { inputOf, linesIn } from "./input.js";
import { Shape } from "./shape.js";

/** Larger inputs are stress tests, whose variants nobody could read. */
const [maxCharacters, maxCases, leastCases] = [1500, 40, 2];

/** The file that holds a case's input, if the case only types its name. */
function inputFileOf({ input, files }: NamedCase): string | undefined {
  const [name = ""] = input;
  return input.length === 1 && Object.hasOwn(files, name) ? name : undefined;
}

function linesOfCase(kase: NamedCase): string[] {
  const file = inputFileOf(kase);
  return file === undefined ? kase.input : linesOf(kase.files[file] ?? "");
}

/** Whether the solution's output alone would say what is right for another input. */
export function canBeVaried(kase: NamedCase): boolean {
  const { start, steps, args, exitStatus, stderr, writes, comparison, files } = kase;
  const text = linesOfCase(kase).join("\n");
  const namesAFile = Object.keys(files).some((name) => text.includes(name));
  const isPlain = (start?.drivers ?? steps ?? args ?? stderr ?? writes) === undefined && !exitStatus;
  return isPlain && !(comparison && isLoose(comparison)) && !namesAFile && text.length <= maxCharacters;
}

/** The cases of one program, from which others can be derived. */
export class Family {
  readonly shape: Shape;

  constructor(
    readonly cases: NamedCase[],
    keywords: ReadonlySet<string>,
  ) {
    this.shape = new Shape(cases.map(linesOfCase).map(inputOf), keywords);
  }

  /** The case that an input started from, with that input in place of its own. It has no expected output yet. */
  caseWith({ input, origin }: Drawn): NamedCase {
    const kase = this.cases[origin] as NamedCase;
    const [file, lines] = [inputFileOf(kase), linesIn(input)];
    const changed = file === undefined ? { input: lines } : { files: { ...kase.files, [file]: textOf(lines) } };
    return { ...kase, ...changed, expected: undefined };
  }
}

export function familiesOf(cases: NamedCase[], keywords: ReadonlySet<string>): Family[] {
  const groups = groupBy(
    cases.filter(canBeVaried),
    (kase) => `${kase.start?.program} ${inputFileOf(kase) === undefined}`,
  );
  return [...groups.values()].flatMap((alike) =>
    alike.length < leastCases ? [] : new Family(alike.slice(0, maxCases), keywords),
  );
}
