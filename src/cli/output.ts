import { printable } from "../7-publish/formats/safe-text.js";

export const exitStatus = { done: 0, fellShort: 1, wrongCall: 2, graderFault: 3 } as const;

/** In a GitHub Actions log, some lines are commands. Nothing that a student wrote may be taken for one. */
function inert(text: string): string {
  if (process.env.GITHUB_ACTIONS !== "true" || !/::|##\[/.test(text)) return text;
  const token = crypto.randomUUID();
  return `::stop-commands::${token}\n${text}::${token}::\n`;
}

/** Prints text for a person, on standard output. */
export function say(text: string): void {
  process.stdout.write(inert(printable(text.endsWith("\n") ? text : `${text}\n`)));
}

/** Prints a notice or an error, on standard error. */
export function complain(text: string): void {
  process.stderr.write(inert(`${printable(text)}\n`));
}
