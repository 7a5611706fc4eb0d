import { posix } from "node:path";
import { ownSources } from "../../model/project.js";
import type { Warning } from "../launch.js";
import { argumentOf, type Compilation, run, type Standard } from "./compile.js";
import { isUnit } from "./outline.js";

const maxUnits = 8;

/** The warnings that can be the cause of a failure, in the words of GCC and of clang. The first that fits counts. */
const meanings: { pattern: RegExp; words: string; isGrave?: boolean }[] = [
  {
    // clang does not name the %, so there a char * may be printf's %s. A void * is its %p.
    pattern:
      /format (?!specifies type .char \*).*type .(?!void )[\w ]+ \*.,? but (the )?argument (\d+ )?has type .(?!char \(\*\))(?![\w ]+\*)(?<!.%s.*)/,
    words: "scanf needs the address of a variable here. Check for a missing &.",
    isGrave: true,
  },
  {
    pattern:
      /format .*type .(float|double)\b.*has type .(int|long|char|short|unsigned)|format .*type .(int|long|char|unsigned).*has type .(float|double)|format .*type .(float|double) \*.*has type .(float|double) \*|format .*type .char \*.*has type .(int|char).\s|format .*type .int.,.*has type .[\w ]+\*/,
    words: "A % in the format does not fit the type of the value that it is given.",
    isGrave: true,
  },
  {
    pattern: /expects a matching|more .%. conversions than/,
    words: "The format has more % signs than it is given values.",
    isGrave: true,
  },
  {
    pattern: /too many arguments for format|argument not used by format/,
    words: "The format has fewer % signs than it is given values.",
    isGrave: true,
  },
  {
    pattern: /assignment used as truth value|assignment as a condition/,
    words: "This condition assigns a value. To compare two values, write ==.",
  },
  {
    pattern:
      /comparison with string literal|comparison against a string literal|comparison between pointer and integer|comparison between two arrays/,
    words:
      "This compares an address, and not the text. A character takes single quotes, and strings are compared with strcmp.",
    isGrave: true,
  },
  {
    pattern: /empty body in an .(if|else)|if statement has empty body/,
    words: "The semicolon here ends the if, so what follows it runs in any case.",
    isGrave: true,
  },
  {
    pattern: /multi-character character constant/,
    words: "Single quotes hold one character, and these hold several.",
    isGrave: true,
  },
  {
    pattern: /comparisons like .X<=Y<=Z/,
    words: "A chain such as a < b < c does not mean what it does in mathematics. Join two comparisons with &&.",
    isGrave: true,
  },
  {
    pattern:
      /comparison is always (true|false)|always evaluates? to (true|false)|of collectively exhaustive|mutually exclusive equal|(true|false) is always/,
    words: "This comparison always comes out the same way.",
  },
  {
    pattern: /statement (with|has) no effect|(comparison|expression) result unused/,
    words: "This works out a value and throws it away, so it changes nothing.",
  },
  {
    pattern: /returns address of local|stack memory associated with|reference to local variable/,
    words: "This returns a local variable's address, which is gone once the function ends.",
    isGrave: true,
  },
  {
    pattern: /will return size of|sizeof on array function parameter/,
    words: "Of an array that is a parameter, sizeof gives the size of a pointer.",
    isGrave: true,
  },
  { pattern: /division by zero/, words: "This divides by zero.", isGrave: true },
  {
    pattern: /overflow in (implicit constant )?conversion|integer overflow in expression/,
    words: "This value is too large for its type.",
  },
  {
    pattern: /control reaches end of non-void|no return statement in function|does not return a value/,
    words: "This function can end without returning its value.",
  },
  {
    pattern: /^(?:variable )?.(\w+). is (used uninitialized|uninitialized when used)/,
    words: "$1 is used here before it has been given a value.",
  },
];

export function meaningOf(text: string): Pick<Warning, "message" | "isGrave"> | undefined {
  const meaning = meanings.find(({ pattern }) => pattern.test(text));
  if (!meaning) return undefined;
  const message = meaning.words.replace("$1", () => meaning.pattern.exec(text)?.[1] ?? "A variable");
  return { message, isGrave: meaning.isGrave ?? false };
}

/** Compiles the student's own files once more, with the warnings on. */
export async function warningsOf(job: Compilation, standard: Standard): Promise<Warning[]> {
  const sources = ownSources(job.request.project);
  const flags = [...job.flags.filter((flag) => flag !== "-w"), ...standard.flags, ...job.request.flags];
  const command = [job.toolchain.program, ...flags, "-Wall", "-Wextra", "-Wno-unused-variable"];
  const warnings: Warning[] = [];
  for (const unit of sources.filter(({ path }) => isUnit(path)).slice(0, maxUnits)) {
    const { output } = await run(job, [...command, "-S", "-o", ".warnings.s", argumentOf(unit)]);
    for (const [, path = "", line, text = ""] of output.matchAll(/^(.+?):(\d+):\d+: warning: (.*)/gm)) {
      const file = sources.find((source) => source.path === posix.normalize(path))?.handedInAs;
      const meaning = meaningOf(text);
      if (file && meaning) warnings.push({ file, line: Number(line), ...meaning });
    }
  }
  return warnings;
}
