const crashes: [RegExp, string][] = [
  [/IndexError|IndexOutOfBounds|out_of_range/, "It used a position that is outside a list, array or string"],
  [
    /InputMismatch|NumberFormat|invalid literal for int|invalid_argument|could not convert/,
    "It tried to read a number from text that is not one",
  ],
  [/values to unpack/, "It split a line into more or fewer parts than it has names for"],
  [/EOFError|NoSuchElement/, "It tried to read more input than there is"],
  [/FileNotFound|NoSuchFile|ENOENT/, "It tried to open a file that is not there"],
  [/ModuleNotFound|Cannot find (module|package)/, "It imports something that is neither handed in nor installed"],
  [/NullPointer|NoneType|of (undefined|null)/, "It used a value that was never set"],
  [/NameError|UnboundLocal|ReferenceError/, "It used a name that has no value at that point"],
  [/ZeroDivision|by zero|SIGFPE/, "It divided by zero"],
  [/RecursionError|StackOverflow|stack overflow|call stack size/, "A function kept calling itself"],
  [/KeyError/, "It looked up a key that the dictionary does not hold"],
  [/TypeError|AttributeError|ClassCast/, "It used a value as if it were of another type"],
  [/SIGSEGV|SIGBUS/, "It used memory that is not its own, usually through an index outside an array or a null pointer"],
  [/SIGABRT/, "It was aborted, by abort(), a failed assertion or damaged memory"],
  [/SIGILL|SIGTRAP/, "It ran into code that cannot be run, often a function that ends without returning its value"],
];

const buildErrors: [RegExp, string][] = [
  [/';' expected|expected .{0,8};/, "A semicolon is missing, here or at the end of the line before"],
  [/IndentationError|TabError/, "The indentation does not line up"],
  [
    /cannot find symbol|undeclared|not declared/,
    "A name is used that is not declared; check its spelling and any import",
  ],
  [/reached end of file|at end of input|never closed|end of input/, "A bracket is opened and never closed"],
  [/incompatible types|cannot convert|invalid conversion/, "A value has another type than is needed there"],
  [/undefined reference to .?main|no main method/, "There is no main function to start from"],
  [/undefined reference/, "A function is called that is never defined"],
  [/No such file|does not exist/, "Something is included or imported that is neither handed in nor standard"],
];

function explain(table: [RegExp, string][], original: string, fallback: string): string {
  const words = table.find(([pattern]) => pattern.test(original))?.[1] ?? fallback;
  return `${words} (${original.trim().replace(/\s+/g, " ").slice(0, 200)}).`;
}

/** A sentence for a beginner, followed by the system's own words, which are what to search for. */
export function crashInPlainWords(original: string): string {
  return explain(crashes, original, "It stopped with an error");
}

/** What crashes of one kind share: our sentence, and the name of the exception or signal without its particulars. */
export function kindOfCrash(message: string): string {
  const [words = ""] = message.split(" (");
  const name = /^ \(([\w.$]+(?:::\w+)*)(?:[:)]| \[)/.exec(message.slice(words.length))?.[1] ?? "";
  return `${words} ${name}`;
}

export function buildErrorInPlainWords(original: string): string {
  return explain(buildErrors, original, "The code is not valid at this point");
}
