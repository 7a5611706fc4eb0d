import type { VNode } from "preact";
import { Dialog } from "./dialog.js";

const keys = {
  "j k": "Next and previous student, test or pair. So do → and ←",
  "n p": "Next and previous group",
  s: "The score stands, for the whole group. S: for this student only",
  d: "Set points, adjust them or comment, for the whole group. D: for this student only",
  "y z": "Accept or refuse a mend. In a group of mends that is for all, and Y and Z are for this student only",
  x: "Take this student out of the group, or put them back",
  "1 2 3 4 5": "Mark the item, from none of its points to all",
  "↑ ↓": "Choose a line of the source",
  c: "Comment on that line, or reuse a comment",
  "PgUp PgDn": "Scroll the examples",
  g: "Under All students, note a regrade request. Under Similar, note the pair, which x dismisses",
  "u U": "Undo, and redo",
  h: "Hide or show names",
  "/": "Search the students",
  "r a t m o f": "Review, all students, tests, similar, follow-up, finish",
};

export function HelpDialog({ onClose }: { onClose(): void }): VNode {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <table tabIndex={-1} autofocus>
        <tbody>
          {Object.entries(keys).map(([names, meaning]) => (
            <tr key={names}>
              <td class="number">
                {names.split(" ").map((name) => (
                  <kbd key={name}>{name}</kbd>
                ))}
              </td>
              <td>{meaning}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="buttons">
        <button type="button" onClick={onClose}>
          Close<kbd>Esc</kbd>
        </button>
      </div>
    </Dialog>
  );
}
