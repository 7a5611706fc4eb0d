import { posix } from "node:path";
import { parse } from "shell-quote";
import { standardLibrary } from "../../languages/python/modules.js";

/** A command that starts one program, after any that only build it. */
export interface CommandLine {
  /** The file or class that it starts, as it is written. */
  target: string;
  args: string[];
  inputFile?: string;
}

const builders = /^(gcc|g\+\+|cc|c\+\+|clang(\+\+)?|javac|c?make|tsc)$/;
const interpreters = /^(python[\d.]*|py|node|java|npx|tsx|ts-node)$/;
const flagsWithValue = ["-cp", "-classpath", "--class-path"];

/** The words of each command that && joins, with "<" as a word. Undefined if it needs any more of a shell. */
function commandsIn(line: string): string[][] | undefined {
  const commands: string[][] = [[]];
  // The parser takes the # of -Dtest=Class#method for a comment.
  for (const word of parse(line.trim().replace(/(?<=\w)#/g, "\0"), () => ({}))) {
    const isBuilding = builders.test(commands.at(-1)?.[0] ?? "");
    if (typeof word === "string") commands.at(-1)?.push(word.replaceAll("\0", "#"));
    else if ("comment" in word) return undefined;
    else if (word.op === "&&") commands.push([]);
    else if (word.op === "<" || (word.op === "glob" && isBuilding)) commands.at(-1)?.push(word.op);
    else return undefined;
  }
  return /[`\n]/.test(line.trim()) ? undefined : commands;
}

/** A build that defines a macro makes another program than ours would. */
function isPlainBuild([tool, ...args]: string[]): boolean {
  return tool === undefined || (builders.test(tool) && !args.some((word) => word.startsWith("-D")));
}

export function onlyBuilds(line: string): boolean {
  return commandsIn(line)?.every(isPlainBuild) ?? false;
}

/** The words of the last command, if those before it only build. */
export function wordsOf(line: string): string[] | undefined {
  const commands = commandsIn(line);
  return commands?.slice(0, -1).every(isPlainBuild) ? commands.at(-1) : undefined;
}

export function plainCommand(line: string): CommandLine | undefined {
  const words = wordsOf(line) ?? [];
  const [, inputFile] = words.includes("<") ? words.splice(words.indexOf("<"), 2) : [];
  const hasInterpreter = interpreters.test(posix.basename(words[0] ?? ""));
  const isSkipped = (word: string, at: number): boolean =>
    interpreters.test(posix.basename(word)) || word.startsWith("-") || flagsWithValue.includes(words[at - 1] ?? "");
  const at = hasInterpreter ? words.findIndex((word, index) => !isSkipped(word, index)) : 0;
  const target = words[at] ?? "";
  // Tools such as doctest and jest are no program of the student's.
  const isTool =
    (words[at - 1] === "-m" && standardLibrary.includes(target)) || (words[at - 1] === "npx" && !/\.\w+$/.test(target));
  const isCode = isTool || words.slice(0, at).some((flag) => ["-c", "-e", "-jar"].includes(flag));
  // A bare name is one of the system's commands.
  if (target === "" || isCode || target.endsWith(".sh") || !(hasInterpreter || /^[^/].*\//.test(target)))
    return undefined;
  return { target, args: words.slice(at + 1), inputFile };
}

/** The name that a student's file would have. A compiler's default name says nothing of that. */
export function programOf({ target }: CommandLine): string | undefined {
  const name = posix.basename(target).replace(/\.(py|[cm]?[jt]s|java|exe|out)$/, "");
  return /^a\.(out|exe)$/.test(posix.basename(target)) ? undefined : name.split(".").at(-1);
}
