import { Dialog, type Program, type Talk } from "gridgrade";
import { type Dialect, gathering, playRound } from "./round.js";
import { changedSpots, readScreen } from "./screen.js";
import { daisiesAt, type Spot } from "./solution.js";

const middle: Spot = { row: 4, col: 5 };

/** Whether a lesson left the field as it was, apart from a gathering at `spot`. One daisy alone yields none. */
function changesOnly(spot: Spot | undefined): (talk: Talk) => boolean {
  return ({ opening, last }) => {
    const [before, after] = [opening, last].map(({ printed }) => readScreen(printed).field);
    if (!before || !after) return !spot;
    const due = spot && daisiesAt(before, spot) > 1 ? [spot] : [];
    return JSON.stringify(changedSpots(before, after)) === JSON.stringify(due);
  };
}

/** Tries 0 and 9 on each axis. */
async function findRefused(program: Program, dialog: Dialog): Promise<Dialect["refused"]> {
  const takes = async (...targets: Spot[]): Promise<boolean> => {
    const round = await playRound(program, dialog, async (each) => {
      for (const spot of targets) if (!each.lost) await each.gather(spot);
    });
    return round !== undefined && !round.lost;
  };
  const refused: Dialect["refused"] = { row: [], col: [] };
  if ((await takes({ row: 0, col: 9 }, { row: 9, col: 0 })) || !(await takes(middle))) return refused;
  for (const index of [0, 9]) {
    if (!(await takes({ ...middle, row: index }))) refused.row.push(index);
    if (!(await takes({ ...middle, col: index }))) refused.col.push(index);
  }
  return refused;
}

/** Finds out what a program's waits are for, and which spots it will gather. */
export async function probe(program: Program): Promise<Dialect> {
  const dialog = await Dialog.with(program, { choices: ["g", "m"] });
  const gather = gathering(middle);
  const worked = changesOnly(middle);
  await dialog.learn({ errands: [gather], worked });
  await dialog.learn({ errands: [{ choice: "m" }], worked: changesOnly(undefined) });
  // A large total may bring a wait of its own, and a menu in other words.
  await dialog.learn({
    errands: Array.from({ length: 16 }, (_, at) => gathering({ row: 2 + (at >> 2), col: 2 + (at % 4) })),
  });
  for (const axis of ["row", "col"]) {
    const once = await dialog.learn({ errands: [{ ...gather, refused: { [axis]: ["12"] } }], worked });
    if (once.worked) await dialog.learn({ errands: [{ ...gather, refused: { [axis]: ["-3", "15", "-4"] } }], worked });
  }
  return { dialog, refused: await findRefused(program, dialog) };
}
