import type { Line, Progress, Purpose } from "./errand.js";
import { atMenu, type KnownWait, type Manners } from "./manners.js";
import { asksForAKey, Prompt, repliesTo, yesAndNo } from "./prompt.js";

/** In the midst of an errand's fields an aside is unlikely, so few replies are tried there. */
const repliesAmongFields = 2;
const maxAsides = 3;

/** One run of a lesson, which tries one guess at the purpose of each wait that is new. */
export class Attempt {
  readonly learnt: KnownWait[] = [];
  /** How many purposes each new wait could have had. */
  readonly optionCounts: number[] = [];
  /** It stopped at this wait, to find out whether that is the menu. */
  inQuestion?: string;

  constructor(
    private manners: Manners,
    /** Which option to take at each new wait; the first where the list ends. */
    private readonly picks: number[],
    /** Whether a wait is the menu, as far as that has been tried. */
    private readonly isMenu: (wait: string, prompt: Prompt) => boolean | undefined,
    private readonly data: string,
  ) {}

  readonly guide = (progress: Progress, printed: string): Purpose | undefined => {
    const prompt = new Prompt(printed, this.data);
    const recalled = this.manners.recall(progress, prompt);
    if (recalled) return recalled;
    const purpose = this.decide(progress, prompt);
    if (!purpose) return undefined;
    const wait = { choice: progress.errand.choice.toLowerCase(), place: progress.place, prompt, purpose };
    this.learnt.push(wait);
    this.manners = this.manners.with([wait]);
    return purpose;
  };

  private decide(progress: Progress, prompt: Prompt): Purpose | undefined {
    const known = this.manners.recognise(progress, prompt);
    const next = this.manners.nextLine(progress);
    const isExpected =
      known?.kind === "menu"
        ? !next
        : known?.kind === "line"
          ? progress.isUntyped(known.line)
          : known?.kind === "aside";
    const lastAside = this.learnt.at(-1);
    // A reply that only brings the same prompt back was not what it wanted.
    if (progress.asides > 0 && known?.kind === "aside" && lastAside?.purpose === known) return undefined;
    // "Try again" may have been learnt for another field than the one that is bad now.
    const isInDoubt = known?.kind === "line" && progress.holdsBadValue && !progress.isBad(known.line);
    if (known && (isExpected || (progress.hasTriedBadValue && !isInDoubt))) return known;
    // It asks anew for something that it has been given, so that was not understood.
    if (known && known.kind !== "menu" && !next && !isInDoubt) return undefined;

    const wait = `${progress.place} ${prompt.pattern}`;
    const options = this.optionsAt(progress, prompt).filter(
      (option) => option !== atMenu || this.isMenu(wait, prompt) !== false,
    );
    const purpose = options[this.picks[this.optionCounts.length] ?? 0];
    if (purpose === atMenu && this.isMenu(wait, prompt) === undefined) {
      this.inQuestion = wait;
      return undefined;
    }
    this.optionCounts.push(options.length);
    return purpose;
  }

  /** What a new wait could be for, the likeliest first. */
  private optionsAt(progress: Progress, prompt: Prompt): Purpose[] {
    const next = this.manners.nextLine(progress);
    const replies = progress.asides < maxAsides ? repliesTo(prompt.text) : [];
    const asides = replies.map((reply): Purpose => ({ kind: "aside", reply }));
    const questions = yesAndNo(prompt.text) ? asides.splice(0, 2) : [];
    if (!progress.hasTriedBadValue)
      return next
        ? [...questions, next, atMenu, ...asides.slice(0, repliesAmongFields)]
        : [atMenu, ...questions, ...asides];

    const pauses = asides.splice(0, Number(asksForAKey.test(prompt.text)));
    const rankOf = (line: Line): number => (progress.isBad(line) ? 0 : progress.isUntyped(line) ? 1 : 2);
    const lines = this.manners.formOf(progress).toSorted((a, b) => rankOf(a) - rankOf(b));
    return [atMenu, ...questions, ...pauses, ...lines.map((line): Purpose => ({ kind: "line", line })), ...asides];
  }
}
