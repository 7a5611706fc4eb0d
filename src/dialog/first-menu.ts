import type { Program, Script } from "../model/transcript.js";
import { patternOf, plainLines } from "../readers/lines.js";
import { Progress } from "./errand.js";
import { atMenu, type KnownWait, Manners } from "./manners.js";
import { Prompt, repliesTo } from "./prompt.js";
import { type Heard, openingOf, starting } from "./pursue.js";

/** What a program is started with while its dialog is learnt. */
export interface Setting {
  /** The menu's choices, without those that end the program. */
  choices: string[];
  files?: Script["files"];
  /** The characters that lessons use as values. Where a prompt has one, another value may stand later. */
  data?: string;
  /** What a person would know to type if asked at the start, such as the name of a file. */
  knows?: string[];
}

/** How to tell the menu from any other wait: there, one choice leads to this prompt and another does not. */
export interface Landmark {
  choice: string;
  prompt: Prompt;
  otherChoice: string;
}

const maxOpeningAsides = 3;
const maxRuns = 40;

class Search {
  private runs = 0;

  constructor(
    private readonly program: Program,
    private readonly setting: Setting,
  ) {}

  /** What was heard before each of some lines, and after the last. */
  private async hear(lines: string[]): Promise<Heard[]> {
    const heard: Heard[] = [];
    this.runs += 1;
    await this.program.play({
      files: this.setting.files ?? {},
      input: async (terminal) => {
        heard.push(openingOf(terminal));
        for (const line of lines) heard.push({ printed: await terminal.type(line), waiting: terminal.waiting });
      },
    });
    return heard;
  }

  private promptOf(heard: Heard | undefined): Prompt {
    return new Prompt(heard?.printed ?? "", this.setting.data);
  }

  /** The menu is the first wait at which it matters what is typed. */
  async from(path: string[]): Promise<{ waits: KnownWait[]; landmark?: Landmark } | undefined> {
    const { choices, knows = [] } = this.setting;
    const outcomes: Heard[] = [];
    let before: Heard[] = [];
    for (const choice of choices) {
      before = await this.hear([...path, choice]);
      outcomes.push(before.pop() ?? { printed: "", waiting: false });
      if (!before.at(-1)?.waiting) return undefined;
    }
    const here = this.promptOf(before.at(-1));
    if (path.length > 0 && here.text !== "" && this.promptOf(before.at(-2)).fits(here)) return undefined;
    // What was typed may be echoed, as a name is.
    const echoes = choices.join("") + choices.join("").toUpperCase();
    const shapes = outcomes.map(
      ({ printed, waiting }) => waiting + patternOf(plainLines(printed).slice(-60).join(" "), echoes),
    );
    if (new Set(shapes).size > 1)
      return { waits: this.waitsAlong(path, before), landmark: this.landmarkOf(outcomes, here) };

    for (const reply of path.length < maxOpeningAsides ? repliesTo(here.text).toSpliced(1, 0, ...knows) : []) {
      const found = this.runs < maxRuns ? await this.from([...path, reply]) : undefined;
      if (found) return found;
    }
    return undefined;
  }

  private waitsAlong(path: string[], heard: Heard[]): KnownWait[] {
    const progress = new Progress(starting);
    return heard.map((each, at): KnownWait => {
      const [reply, { place }] = [path[at], progress];
      progress.noteAside();
      return {
        choice: "",
        place,
        prompt: this.promptOf(each),
        purpose: reply === undefined ? atMenu : { kind: "aside", reply },
      };
    });
  }

  private landmarkOf(outcomes: Heard[], menu: Prompt): Landmark | undefined {
    const led = this.setting.choices.map((choice, at) => ({
      choice,
      prompt: this.promptOf(outcomes[at]),
      ...outcomes[at],
    }));
    const mark = led.find(({ prompt, waiting }) => waiting && !prompt.fits(menu));
    const other = led.find(({ prompt }) => !mark?.prompt.fits(prompt));
    return mark && other && { choice: mark.choice, prompt: mark.prompt, otherChoice: other.choice };
  }
}

/** Finds the way to a program's first menu. If there seems to be none, its first wait is taken for it. */
export async function findFirstMenu(
  program: Program,
  setting: Setting,
): Promise<{ manners: Manners; landmark?: Landmark }> {
  const found = await new Search(program, setting).from([]);
  return { manners: new Manners(found?.waits), landmark: found?.landmark };
}
