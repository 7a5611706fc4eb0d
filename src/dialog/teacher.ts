import type { Program } from "../model/transcript.js";
import { Attempt } from "./attempt.js";
import type { Line } from "./errand.js";
import type { Landmark, Setting } from "./first-menu.js";
import { formsOf } from "./forms.js";
import { isBetter, type Lesson, type Outcome, outcomeOf } from "./lesson.js";
import type { Manners } from "./manners.js";
import { Prompt } from "./prompt.js";
import { drive, openingOf, retrace, type Talk, talk } from "./pursue.js";

/** A way of doing a lesson that is yet to be tried. The cheapest goes first. */
interface Plan {
  form?: Line[];
  picks: number[];
  cost: number;
}

const maxRuns = 40;
/** Against 1 for another guess at one wait: fields in another form are far commoner than an odd question. */
const costOfNextForm = 0.3;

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
    let best: Outcome | undefined;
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
      // What looked like a pause may have been the prompt for a field, which another form would answer.
      if (tried.worked && tried.isInStep && (forms.length === 1 || tried.oddAsides === 0)) return tried;
      if (!best || isBetter(tried, best)) best = tried;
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

  private async run(attempt: Attempt, start: Manners, lesson: Lesson): Promise<Outcome> {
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
    return outcomeOf(lesson, result, transcript.ending, start, attempt.learnt);
  }
}
