import type { Problem } from "../model/transcript.js";

type Table = [cause: string, pattern: RegExp, words: string][];

const crashes: Table = [
  ["index", /IndexError|IndexOutOfBounds|out_of_range/, "It used a position that is outside a list, array or string"],
  [
    "number-format",
    /InputMismatch|NumberFormat|invalid literal for int|invalid_argument.*\bsto[a-z]+|could not convert/s,
    "It tried to read a number from text that is not a number of that kind",
  ],
  ["unpacking", /values to unpack/, "It has more or fewer values than names to give them to"],
  ["end-of-input", /EOFError|NoSuchElement.*No line found/, "It tried to read more input than there is"],
  ["end-of-input", /NoSuchElement/, "It asked for the next value, of its input or of a collection, when none was left"],
  ["missing-file", /FileNotFound|NoSuchFile|ENOENT/, "It tried to open a file that is not there"],
  [
    "missing-import",
    /ModuleNotFound|Cannot find (module|package)/,
    "It imports something that is neither handed in nor installed",
  ],
  ["null", /NoneType/, "It used None where a real value is needed"],
  ["null", /NullPointer|of (undefined|null)/, "It used a value that is null or undefined"],
  ["unset-name", /NameError|UnboundLocal|ReferenceError/, "It used a name that has no value at that point"],
  ["division-by-zero", /ZeroDivision|by zero|SIGFPE/, "It divided by zero"],
  [
    "recursion",
    /RecursionError|StackOverflow|call stack size/,
    "Its calls went too deep, as when a function keeps calling itself",
  ],
  ["recursion", /stack overflow/, "It ran out of stack, as when a function keeps calling itself or has a huge array"],
  ["missing-key", /KeyError/, "It looked for a key that is not there"],
  [
    "type",
    /TypeError.*(required .*argument|takes .*argument|keyword argument|expected .*argument)/,
    "It called a function with other arguments than that takes",
  ],
  ["type", /TypeError.*constant variable/, "It changed a variable that is declared with const"],
  ["type", /AttributeError/, "It used a name after a dot that this kind of value does not have"],
  ["type", /TypeError|ClassCast/, "It used a value in a way that its type does not allow"],
  [
    "memory",
    /SIGSEGV|SIGBUS/,
    "It used memory that is not its own, usually through an index outside an array or a null pointer",
  ],
  ["abort", /SIGABRT/, "It was aborted, by abort(), a failed assertion or damaged memory"],
  [
    "illegal-instruction",
    /SIGILL|SIGTRAP/,
    "It ran into code that cannot be run, often a function that ends without returning its value",
  ],
];

const buildErrors: Table = [
  [
    "semicolon",
    /';' expected|expected .{0,8};/,
    "The compiler expected a semicolon or another sign, here or at the end of the line before",
  ],
  ["indentation", /IndentationError|TabError/, "The indentation does not line up"],
  [
    "unknown-name",
    /cannot find symbol|undeclared|not declared/,
    "A name is used that is not declared; check its spelling and any import",
  ],
  [
    "open-bracket",
    /reached end of file|at end of input|never closed|end of input/,
    "A bracket is opened and never closed",
  ],
  ["type", /incompatible types|cannot convert|invalid conversion/, "A value has another type than is needed there"],
  ["no-main", /undefined reference to .?main|no main method/, "There is no main function to start from"],
  ["undefined-function", /undefined reference/, "A function is called that is never defined"],
  [
    "missing-import",
    /No such file|does not exist/,
    "Something is included or imported that is neither handed in nor standard",
  ],
];

function explain(table: Table, original: string, fallback: string): Problem {
  const [cause = "other", , words = fallback] = table.find(([, pattern]) => pattern.test(original)) ?? [];
  const error = original.trim().replace(/\s+/g, " ").slice(0, 200);
  return { message: `${words} (${error}).`, cause, error };
}

/** A sentence for a beginner, followed by the system's own words, which are what to search for. */
export function crashProblem(original: string): Problem {
  return explain(crashes, original, "It stopped with an error");
}

/** What crashes of one kind share: their cause, and the name of the exception or signal without its particulars. */
export function kindOfCrash({ cause, error = "", message }: Problem): string {
  return `${cause ?? message} ${/^([\w.$]+(?:::\w+)*)(?::|$| \[)/.exec(error)?.[1] ?? ""}`;
}

export function buildProblem(original: string): Problem {
  return explain(buildErrors, original, "The code is not valid at this point");
}
