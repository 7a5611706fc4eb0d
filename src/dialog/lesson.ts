import type { Program, Script, Transcript } from "../model/transcript.js";
import { Attempt } from "./attempt.js";
import { badMark, type Errand, type Line } from "./errand.js";
import type { Landmark, Setting } from "./first-menu.js";
import { formsOf } from "./forms.js";
import type { KnownWait, Manners } from "./manners.js";
import { asksForAKey, Prompt, yesAndNo } from "./prompt.js";
import { drive, openingOf, retrace, type Talk, talk } from "./pursue.js";

/** Some errands whose effect is known, from which to learn how a program takes the first of them. */
export interface Lesson {
  errands: Errand[];
  /** In place of the setting's. */
  files?: Script["files"];
  /** The first errand's fields, line by line as in the handout. Give it in the first lesson on each choice. */
  lines?: string[][];
  /** Whether the errands had their effect. Without it, getting back to the menu is enough. */
  worked?(talk: Talk): boolean;
}

export interface Outcome {
  manners: Manners;
  talk: Talk;
  worked: boolean;
}

/** A way of doing a lesson that is yet to be tried. The cheapest goes first. */
interface Plan {
  form?: Line[];
  picks: number[];
  cost: number;
}

interface Tried extends Outcome {
  isInStep: boolean;
  /** Compared place by place, the highest first. */
  merit: number[];
}

const maxRuns = 40;
/** Against 1 for another guess at one wait: fields in another form are far commoner than an odd question. */
const costOfNextForm = 0.3;

/** Whether a wait can be told for an aside even though the lesson failed. */
function isPlainAside({ prompt, purpose }: KnownWait): boolean {
  return (
    purpose.kind === "aside" &&
    (yesAndNo(prompt.text) !== undefined || asksForAKey.test(prompt.text) || purpose.reply === "")
  );
}

/** Each plan that differs from this one by the next option at one wait. Earlier waits were varied by its forebears. */
function variationsOf(plan: Plan, optionCounts: number[]): Plan[] {
  const picks = optionCounts.map((_, at) => plan.picks[at] ?? 0);
  return picks.flatMap((pick, at) =>
    at >= plan.picks.length - 1 && pick + 1 < (optionCounts[at] ?? 0)
      ? { ...plan, picks: [...picks.slice(0, at), pick + 1], cost: plan.cost + 1 }
      : [],
  );
}

/** Tries a lesson in one way after another, until it has its effect and the menu is back. */
export class Teacher {
  /** For each wait that was tried as the menu: whether the landmark's choice, and then the other, led as they should. */
  private readonly menuTests = new Map<string, boolean[]>();

  constructor(
    private readonly program: Program,
    private readonly setting: Setting,
    private readonly landmark: Landmark | undefined,
  ) {}

  /** If no way works the feature may simply be broken, and the way that went most smoothly is kept. */
  async teach(manners: Manners, lesson: Lesson): Promise<Outcome> {
    const forms = lesson.lines ? formsOf(lesson.lines) : [undefined];
    const plans: Plan[] = forms.map((form, rank) => ({ form, picks: [], cost: rank * costOfNextForm }));
    let best: Tried | undefined;
    for (let run = 0; run < maxRuns || !best; run++) {
      const plan = plans.sort((a, b) => a.cost - b.cost).shift();
      if (!plan) break;
      const start = plan.form ? manners.withForm(lesson.errands[0]?.choice ?? "", plan.form) : manners;
      const attempt = new Attempt(
        start,
        plan.picks,
        (wait, prompt) => this.isMenu(wait, prompt, start),
        this.setting.data ?? "",
      );
      const tried = await this.run(attempt, start, lesson);
      if (attempt.inQuestion !== undefined && run < maxRuns) {
        plans.unshift(plan);
        continue;
      }
      if (tried.worked && tried.isInStep) return tried;
      const gain = tried.merit.map((part, at) => part - (best?.merit[at] ?? -1)).find(Boolean) ?? 0;
      if (gain > 0) best = tried;
      plans.push(...variationsOf(plan, attempt.optionCounts));
    }
    if (!best) throw new Error("a lesson needs at least one form");
    return best;
  }

  private isMenu(wait: string, prompt: Prompt, manners: Manners): boolean | undefined {
    const menus = manners.waits.filter(({ purpose }) => purpose.kind === "menu");
    if (!this.landmark)
      return menus.every((menu) => !menu.prompt.hasWords) || menus.some((menu) => menu.prompt.fits(prompt));
    const [leads, otherLeads] = this.menuTests.get(wait) ?? [];
    return leads && (otherLeads === undefined ? undefined : !otherLeads);
  }

  private async run(attempt: Attempt, start: Manners, lesson: Lesson): Promise<Tried> {
    const { landmark, setting } = this;
    let held: Talk | undefined;
    const transcript = await this.program.play({
      files: lesson.files ?? setting.files ?? {},
      input: async (terminal) => {
        held = await drive(terminal, talk(lesson.errands, attempt.guide, openingOf(terminal)));
        if (attempt.inQuestion === undefined || !landmark) return;
        const soFar = this.menuTests.get(attempt.inQuestion) ?? [];
        const printed = await terminal.type(soFar.length === 0 ? landmark.choice : landmark.otherChoice);
        this.menuTests.set(attempt.inQuestion, [
          ...soFar,
          terminal.waiting && landmark.prompt.fits(new Prompt(printed)),
        ]);
      },
    });
    // A program that has used up all patience is not started at all.
    const result = held ?? retrace(transcript, (first) => talk(lesson.errands, attempt.guide, first));
    return judged(result, transcript, attempt, start, lesson);
  }
}

function judged(result: Talk, { ending }: Transcript, attempt: Attempt, start: Manners, lesson: Lesson): Tried {
  const { errands } = lesson;
  const [errand, reply] = [errands[0], result.replies[0]];
  const isComplete =
    errand?.refused !== undefined ||
    Object.keys(errand?.fields ?? {}).every((field) => reply?.typed[field] !== undefined);
  const isOver = errands.at(-1)?.quits ? ending === "exited" : result.last.end === "menu";
  const isInStep = isComplete && isOver && result.replies.length === errands.length;
  const worked = isComplete && (lesson.worked?.(result) ?? isInStep);
  // A program that prompts for one more line has accepted the one before.
  const prompted = reply?.prompts.filter((prompt) => prompt.trim() !== "").length ?? 0;
  // Of a run that went wrong only the plain course is kept, so that an unknown wait is still known to be one.
  const wentWell = isInStep || (worked && result.last.end === "ended");
  const kept = attempt.learnt.filter((wait) =>
    wait.purpose.kind === "aside"
      ? wentWell && (worked || isPlainAside(wait))
      : wentWell || !wait.place.includes(badMark),
  );
  const oddAsides = attempt.learnt.filter((wait) => wait.purpose.kind === "aside" && !isPlainAside(wait)).length;
  const merit = [worked, isInStep && oddAsides === 0, isComplete, result.last.end !== "lost", prompted].map(Number);
  return { manners: start.with(kept), talk: result, worked, isInStep, merit };
}
