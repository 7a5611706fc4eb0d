import { badMark, type Line, type Progress, type Purpose } from "./errand.js";
import { asksForAKey, type Prompt, repliesTo, yesAndNo } from "./prompt.js";

/** A wait whose purpose has been found out. */
export interface KnownWait {
  choice: string;
  place: string;
  prompt: Prompt;
  purpose: Purpose;
}

export const atMenu: Purpose = { kind: "menu" };

function nameOf(purpose: Purpose): string {
  return JSON.stringify(purpose);
}

/** What has been learnt of one program's waits. It is never changed; learning more makes another. */
export class Manners {
  /** The menu always ends in the same words, so a wait that does not is something else. */
  private readonly hasSteadyMenu: boolean;

  constructor(
    readonly waits: readonly KnownWait[] = [],
    /** For each choice, the lines in which the program takes its fields. */
    private readonly forms: Readonly<Record<string, Line[]>> = {},
  ) {
    const menus = waits.filter(({ purpose, place }) => purpose.kind === "menu" && !place.startsWith("quit "));
    this.hasSteadyMenu =
      menus.length > 1 &&
      menus.some(({ prompt }) => prompt.hasWords && menus.every((menu) => prompt.fits(menu.prompt)));
  }

  with(waits: KnownWait[]): Manners {
    return new Manners([...this.waits, ...waits], this.forms);
  }

  withForm(choice: string, form: Line[]): Manners {
    return new Manners(this.waits, { ...this.forms, [choice.toLowerCase()]: form });
  }

  formOf({ errand }: Progress): Line[] {
    const each = Object.keys(errand.fields ?? {}).map((field) => ({ fields: [field], separator: " " }));
    return errand.fields ? (this.forms[errand.choice.toLowerCase()] ?? each) : [];
  }

  nextLine(progress: Progress): Purpose | undefined {
    const line = this.formOf(progress).find((each) => progress.isUntyped(each));
    return line && { kind: "line", line };
  }

  /** The same words at the same point of the same errand. */
  recall({ place }: Progress, prompt: Prompt): Purpose | undefined {
    return this.waits.find((known) => known.place === place && known.prompt.fits(prompt))?.purpose;
  }

  /** The same words anywhere, if they have only ever meant one thing, or have only ever asked for a field again. */
  recognise({ errand }: Progress, prompt: Prompt): Purpose | undefined {
    const isOwn = ({ choice }: KnownWait): boolean => choice === errand.choice.toLowerCase();
    const alike = this.waits.filter((known) => known.prompt.hasWords && known.prompt.fits(prompt));
    const usable = alike.filter((known) => isOwn(known) || ["menu", "aside"].includes(known.purpose.kind));
    if (new Set(usable.map(({ purpose }) => nameOf(purpose))).size <= 1) return usable[0]?.purpose;
    const followsBadValue = ({ place, purpose }: KnownWait): boolean =>
      purpose.kind === "line" && place.includes(badMark);
    return usable.every(followsBadValue) ? { kind: "again" } : undefined;
  }

  /** What a wait is for. One that was never met is answered as a person would, and marked as a guess. */
  purposeOf(progress: Progress, prompt: Prompt): Purpose {
    const known = this.recall(progress, prompt) ?? this.recognise(progress, prompt);
    if (known) return known;
    const guess: Purpose = { kind: "aside", reply: repliesTo(prompt.text)[0] ?? "", isGuess: true };
    const next = this.nextLine(progress);
    const usual = this.waits.find(({ place }) => place === progress.place)?.purpose;
    if (usual?.kind === "aside") return usual;
    if (yesAndNo(prompt.text) || (!next && asksForAKey.test(prompt.text))) return guess;
    if (usual && usual.kind !== "menu") return usual;
    return next ?? (this.hasSteadyMenu ? guess : atMenu);
  }
}
