import type { Program, Sighting, Terminal } from "gridgrade";
import { readScreen } from "./screen.js";
import { type Axis, daisiesAt, type Field, type Spot, saveGame, spots, yieldOf } from "./solution.js";

/** The indexes that a program wrongly refuses. Steering gathers only spots that it takes. */
export type Refused = Record<Axis, number[]>;

const sumOf = (field: Field): number => field.flat().reduce((sum, daisies) => sum + daisies, 0);

/** One run of a program, followed by reading the field that it prints each turn. Each turn can become a case. */
export class Round {
  field: Field;
  readonly sightings: Sighting[] = [];
  /** The program did not do what the starter already does, so steering it further is no use. */
  lost = false;
  /** It was lost in the turn that was noted last, so that turn has the run's ending. */
  endedInSighting = false;
  private screen: string;

  constructor(
    private readonly terminal: Terminal,
    readonly planted: Field,
  ) {
    this.field = planted;
    this.screen = terminal.opening;
  }

  get total(): number {
    return sumOf(this.planted) - sumOf(this.field);
  }

  async gather(spot: Spot): Promise<void> {
    for (const line of ["g", spot.row, spot.col]) this.screen = await this.terminal.type(String(line));
    const { field } = readScreen(this.screen);
    const growing = daisiesAt(this.field, spot);
    this.lost = !this.terminal.waiting || field === undefined || daisiesAt(field, spot) >= Math.max(2, growing);
    // A turn that went wrong is still a case, with the total that it should have reached.
    const due = this.field.map((row, at) => (at === spot.row ? row.with(spot.col, growing - yieldOf(growing)) : row));
    this.field = field && !this.lost ? field : due;
  }

  noteMessage(): void {
    this.note([], saveGame(this));
    this.endedInSighting = this.lost;
  }

  async askMost(command: "m" | "M"): Promise<void> {
    const printed = await this.terminal.type(command);
    // The field as planted goes below the saved game, for the mistake that never looks again.
    this.note([{ typed: command, printed }], `${saveGame(this)}\n${saveGame({ field: this.planted, total: 0 })}`);
    this.screen = printed;
    this.lost = !this.terminal.waiting;
    this.endedInSighting = this.lost;
  }

  private note(turns: { typed: string; printed: string }[], given: string): void {
    this.sightings.push({
      kase: { files: {}, input: turns.map(({ typed }) => typed), given },
      transcript: { turns: [{ printed: this.screen }, ...turns], ending: "still-waiting", stderr: "" },
    });
  }
}

export function gatherable(refused: Refused): Spot[] {
  return spots.filter(({ row, col }) => !refused.row.includes(row) && !refused.col.includes(col));
}

/** Starts the program afresh and steers it. Returns nothing if it prints no field. */
export async function playRound(program: Program, steer: (round: Round) => Promise<void>): Promise<Round | undefined> {
  let round: Round | undefined;
  const { ending, problem } = await program.play({
    files: {},
    input: async (terminal) => {
      const { field } = readScreen(terminal.opening);
      round = field && terminal.waiting ? new Round(terminal, field) : undefined;
      if (round) await steer(round);
    },
  });
  const last = round?.sightings.at(-1);
  if (last && round?.endedInSighting) Object.assign(last.transcript, { ending, problem });
  return round;
}

/** Tries 0 and 9 on each axis. */
export async function findRefused(program: Program): Promise<Refused> {
  const takes = async (...targets: Spot[]): Promise<boolean> => {
    const round = await playRound(program, async (each) => {
      for (const spot of targets) if (!each.lost) await each.gather(spot);
    });
    return round !== undefined && !round.lost;
  };
  const refused: Refused = { row: [], col: [] };
  if ((await takes({ row: 0, col: 9 }, { row: 9, col: 0 })) || !(await takes({ row: 4, col: 5 }))) return refused;
  for (const index of [0, 9]) {
    if (!(await takes({ row: index, col: 5 }))) refused.row.push(index);
    if (!(await takes({ row: 4, col: index }))) refused.col.push(index);
  }
  return refused;
}
