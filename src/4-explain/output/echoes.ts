import { textOfFile } from "../../files/text.js";
import { type NamedCase, typedText } from "../../model/case.js";
import { textOf } from "../../model/transcript.js";

const withoutHeader = (text: string): string => text.slice(text.indexOf("\n") + 1 || text.length);

/** The data file that a case names, or else its first one. */
export function dataFileOf({ files, input, args = [] }: NamedCase): string | undefined {
  const names = Object.keys(files);
  const words = [...input, ...args];
  const name = names.find((each) => words.some((word) => word.includes(each))) ?? names[0];
  return name === undefined ? undefined : files[name];
}

/** The source of a case's driver, in each of its languages. */
export function driverOf({ start }: NamedCase): string {
  return start?.drivers?.map(({ bytes }) => textOfFile(bytes)).join("\n") ?? "";
}

/** Each way in which a program can print back what a case gives it, and what it then prints. */
export const echoes: Record<string, (kase: NamedCase) => string> = {
  "its input": typedText,
  "its input without the first line": (kase) => withoutHeader(typedText(kase)),
  "its data file": (kase) => dataFileOf(kase) ?? "",
  "its data file without the first line": (kase) => withoutHeader(dataFileOf(kase) ?? ""),
  "its arguments": ({ args }) => (args ? textOf([args.join(" ")]) : ""),
};
