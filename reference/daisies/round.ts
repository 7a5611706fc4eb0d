import type { Dialog, Errand, Program, Reply, Sighting, Terminal, Transcript } from "gridgrade";
import { readScreen } from "./screen.js";
import { type Axis, daisiesAt, type Field, type Spot, saveGame, spots, yieldOf } from "./solution.js";

export interface Dialect {
  dialog: Dialog;
  /** The indexes that the program wrongly refuses. Steering gathers only spots that it takes. */
  refused: Record<Axis, number[]>;
}

export function gathering({ row, col }: Spot): Errand {
  return { choice: "g", fields: { row: `${row}`, col: `${col}` } };
}

const sumOf = (field: Field): number => field.flat().reduce((sum, daisies) => sum + daisies, 0);

/** One run of a program, followed by reading the field that it prints each turn. Each turn can become a case. */
export class Round {
  field: Field;
  readonly sightings: Sighting[] = [];
  /** The program did not do what the starter already does, so steering it further is no use. */
  lost = false;
  /** It was lost in the turn that was noted last, so that turn has the run's ending. */
  endedInSighting = false;
  /** The prompt at which it was we who lost our way. */
  unanswered?: string;

  constructor(
    private readonly terminal: Terminal,
    private readonly dialog: Dialog,
    readonly planted: Field,
    private screen: string,
  ) {
    this.field = planted;
  }

  get total(): number {
    return sumOf(this.planted) - sumOf(this.field);
  }

  async gather(spot: Spot): Promise<void> {
    await this.ask(gathering(spot));
    const { field } = readScreen(this.screen);
    const growing = daisiesAt(this.field, spot);
    this.lost ||= field === undefined || daisiesAt(field, spot) >= Math.max(2, growing);
    // A turn that went wrong is still a case, with the total that it should have reached.
    const due = this.field.map((row, at) => (at === spot.row ? row.with(spot.col, growing - yieldOf(growing)) : row));
    this.field = field && !this.lost ? field : due;
  }

  noteMessage(): void {
    this.note([{ printed: this.screen }], saveGame(this));
    this.endedInSighting = this.lost;
  }

  async askMost(command: "m" | "M"): Promise<void> {
    const before = { printed: this.screen };
    const { turns } = await this.ask({ choice: command });
    // The field as planted goes below the saved game, for the mistake that never looks again.
    this.note([before, ...turns], `${saveGame(this)}\n${saveGame({ field: this.planted, total: 0 })}`);
    this.endedInSighting = this.lost;
  }

  private async ask(errand: Errand): Promise<Reply> {
    const reply = await this.dialog.ask(this.terminal, errand);
    this.screen = reply.printed;
    this.lost = reply.end !== "menu";
    if (reply.end === "lost") this.unanswered = reply.unanswered;
    return reply;
  }

  private note(turns: Transcript["turns"], given: string): void {
    this.sightings.push({
      kase: { files: {}, input: turns.slice(1, 2).flatMap(({ typed }) => typed ?? []), given },
      transcript: { turns, ending: "still-waiting", stderr: "" },
    });
  }
}

export function gatherable({ refused }: Dialect): Spot[] {
  return spots.filter(({ row, col }) => !refused.row.includes(row) && !refused.col.includes(col));
}

/** Starts the program afresh and steers it. Returns nothing if it prints no field. */
export async function playRound(
  program: Program,
  dialog: Dialog,
  steer: (round: Round) => Promise<void>,
): Promise<Round | undefined> {
  let round: Round | undefined;
  const { ending, problem } = await program.play({
    files: {},
    input: async (terminal) => {
      const { printed, end } = await dialog.start(terminal);
      const { field } = readScreen(printed);
      round = field && end === "menu" ? new Round(terminal, dialog, field, printed) : undefined;
      if (round) await steer(round);
    },
  });
  const last = round?.sightings.at(-1);
  if (last && round?.endedInSighting) Object.assign(last.transcript, { ending, problem });
  if (last && round?.unanswered !== undefined) last.unanswered = round.unanswered;
  return round;
}
