import type { Turn } from "../model/transcript.js";

/** One thing that a person does from a program's menu, whatever the order and the words in which it asks. */
export interface Errand {
  /** What is typed at the menu. */
  choice: string;
  /** What the program should ask for. Of a list, each asking gets the next, and the last is repeated. */
  fields?: Record<string, string | string[]>;
  /** Bad values, which are typed first and which the program should refuse. */
  refused?: Record<string, string[]>;
  /** The program should end. */
  quits?: boolean;
}

/** What came of an errand. */
export interface Reply {
  /** All that was printed after its last field, or its choice if it has none. */
  printed: string;
  /** What was printed before each line of fields. */
  prompts: string[];
  /** The last value that was typed for each field. */
  typed: Record<string, string>;
  turns: Turn[];
  /** `asks-again`: it keeps asking for a field that it has been given. `lost`: we do not know what it waits for. */
  end: "menu" | "ended" | "asks-again" | "lost";
  /** A prompt that was left unanswered, or was answered with a guess. */
  unanswered?: string;
}

/** Some fields that are typed on one line. */
export interface Line {
  fields: string[];
  separator: string;
}

/** What a wait is for. An aside is a pause or a yes-or-no question, and `again` wants a line afresh. */
export type Purpose =
  | { kind: "menu" }
  | { kind: "line"; line: Line }
  | { kind: "again" }
  | { kind: "aside"; reply: string; isGuess?: boolean };

/** How often a field's last value is repeated before the program is taken to refuse it for good. */
const repeats = 2;

/** In the name of a place, it follows a line that held a bad value. */
export const badMark = "!";

/** How far an errand has got. */
export class Progress {
  readonly typed: Record<string, string> = {};
  asides = 0;
  private readonly asked = new Map<string, number>();
  private readonly lines: Line[] = [];
  private readonly steps: string[] = [];
  private asidesSinceLine = 0;

  constructor(readonly errand: Errand) {}

  /** Names this point of the errand, alike for all errands that have gone the same way. */
  get place(): string {
    const steps = this.steps.filter((step, at) => step !== this.steps[at - 1]);
    return [this.errand.quits ? "quit" : this.errand.choice.toLowerCase(), ...steps, this.asidesSinceLine].join(" ");
  }

  get hasTriedBadValue(): boolean {
    return Object.keys(this.errand.refused ?? {}).some(
      (field) => this.errand.refused?.[field]?.length && field in this.typed,
    );
  }

  get holdsBadValue(): boolean {
    return this.lines.some((line) => this.isBad(line));
  }

  /** What a program that says only "Try again" wants: the latest line that it should refuse, or else the last. */
  get lineToRepeat(): Line | undefined {
    return this.lines.findLast((line) => this.isBad(line)) ?? this.lines.at(-1);
  }

  isUntyped({ fields }: Line): boolean {
    return fields.some((field) => !(field in this.typed));
  }

  /** Whether the last value typed for it is one that the program should have refused. */
  isBad({ fields }: Line): boolean {
    return fields.some((field) => field in this.typed && (this.asked.get(field) ?? 0) <= this.badValues(field).length);
  }

  /** The text for a line, or nothing once it has been asked for too often. */
  fill(line: Line): string | undefined {
    for (const field of line.fields) {
      const values = [this.badValues(field), this.errand.fields?.[field] ?? ""].flat();
      const count = this.asked.get(field) ?? 0;
      if (count >= values.length + repeats + Object.values(this.errand.refused ?? {}).flat().length) return undefined;
      this.asked.set(field, count + 1);
      this.typed[field] = values[Math.min(count, values.length - 1)] ?? "";
    }
    this.steps.push(line.fields.join() + (this.isBad(line) ? badMark : ""));
    this.lines.push(line);
    this.asidesSinceLine = 0;
    return line.fields.map((field) => this.typed[field]).join(line.separator);
  }

  noteAside(): void {
    this.asides += 1;
    this.asidesSinceLine += 1;
  }

  private badValues(field: string): string[] {
    return this.errand.refused?.[field] ?? [];
  }
}
