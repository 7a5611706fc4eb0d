import type { Program, Terminal, Transcript } from "../model/transcript.js";
import type { Errand, Reply } from "./errand.js";
import { findFirstMenu, type Setting } from "./first-menu.js";
import type { Lesson } from "./lesson.js";
import type { Manners } from "./manners.js";
import { Prompt } from "./prompt.js";
import { drive, follow, type Guide, openingOf, pursue, retrace, starting, type Talk, talk } from "./pursue.js";
import { Teacher } from "./teacher.js";

/**
 * Holds a menu dialog with one program, as a person would. It learns what each wait is for from a few runs, and then
 * types the fields in the program's own order, presses Enter, confirms, and finds its way back to the menu.
 */
export class Dialog {
  private readonly guide: Guide = (progress, printed) => this.manners.purposeOf(progress, new Prompt(printed));

  private constructor(
    private readonly teacher: Teacher,
    private manners: Manners,
  ) {}

  /** Finds the program's first menu. Call it in an assignment's `probe`, and then give a lesson on each choice. */
  static async with(program: Program, setting: Setting): Promise<Dialog> {
    const { manners, landmark } = await findFirstMenu(program, setting);
    return new Dialog(new Teacher(program, setting, landmark), manners);
  }

  /** Learns the waits that some errands meet. Returns the run that went best, and whether they had their effect. */
  async learn(lesson: Lesson): Promise<Talk & { worked: boolean }> {
    const { manners, talk: best, worked } = await this.teacher.teach(this.manners, lesson);
    this.manners = manners;
    return { ...best, worked };
  }

  /** Does some errands in a fresh run, for as long as the menu comes back. */
  play(terminal: Terminal, errands: Errand[]): Promise<Talk> {
    return drive(terminal, talk(errands, this.guide, openingOf(terminal)));
  }

  /** What `play` returned, from the transcript of its run. */
  read(transcript: Transcript, errands: Errand[]): Talk {
    return retrace(transcript, (first) => talk(errands, this.guide, first));
  }

  /** For steering: gets a fresh run to its first menu. */
  start(terminal: Terminal): Promise<Reply> {
    return drive(terminal, follow(starting, this.guide, openingOf(terminal)));
  }

  /** For steering: does one errand in a run that is at its menu. */
  ask(terminal: Terminal, errand: Errand): Promise<Reply> {
    return drive(terminal, pursue(errand, this.guide));
  }
}
