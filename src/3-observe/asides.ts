import { asksForAKey, Prompt, yesAndNo } from "../dialog/prompt.js";
import type { Player, Turn } from "../model/transcript.js";
import type { RunResult } from "../run/invocation.js";

const maxAsides = 60;

/** Enter for a pause, yes or no for a question, and nothing for any other prompt. */
function replyTo(printed: string, agrees: boolean): string | undefined {
  const { text } = new Prompt(printed);
  const isPause = asksForAKey.test(text) && !/\b(and|then) (press|hit)\b/i.test(text);
  return yesAndNo(text)?.[agrees ? 0 : 1] ?? (isPause ? "" : undefined);
}

export function hasAside({ turns, waitedAtEnd }: RunResult): boolean {
  const waits = turns.map(({ printed }, at) => (at + 1 < turns.length ? printed : printed.slice(0, waitedAtEnd ?? 0)));
  return waits.some((printed) => replyTo(printed, true) !== undefined);
}

/** Types a fixed input, and answers the pauses and questions that come between its lines and after them. */
export function personTyping(lines: string[], agrees: boolean): Player {
  return async (terminal) => {
    const left = [...lines];
    let printed = terminal.opening;
    for (let turn = 0; terminal.waiting && turn < lines.length + maxAsides; turn++) {
      const line = replyTo(printed, agrees) ?? left.shift();
      if (line === undefined) return;
      printed = await terminal.type(line);
    }
  };
}

/** The empty lines that set a prompt off go with it. */
function withoutPrompt(printed: string): string {
  const rest = printed.slice(0, printed.trimEnd().lastIndexOf("\n") + 1).trimEnd();
  return rest === "" ? "" : `${rest}\n`;
}

/** Such a run as if the program had not asked: with what it said after its last aside, and without that farewell. */
export function withoutAsides(run: RunResult): RunResult[] {
  const turns: Turn[] = [];
  let farewell = "";
  for (const [at, turn] of run.turns.entries()) {
    const before = turns.at(-1);
    const answersAside = before && replyTo(run.turns[at - 1]?.printed ?? "", true) !== undefined;
    farewell = answersAside ? turn.printed : "";
    if (answersAside) before.printed = withoutPrompt(before.printed) + turn.printed;
    else turns.push({ ...turn });
  }
  const last = turns.at(-1) ?? { printed: "" };
  const cut = { ...last, printed: last.printed.slice(0, last.printed.length - farewell.length) };
  return [{ ...run, turns }, ...(farewell.trim() ? [{ ...run, turns: turns.with(-1, cut) }] : [])];
}
