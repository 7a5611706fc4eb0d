// Add up the numbers from 1 to n.
import { assignmentOf } from "./assignments.js";

const sumTo = (n) => [`${n}\n`, `${(n * (n + 1)) / 2}\n`];

export const summing = (yaml = "", cases = { a: 3, b: 6, c: 40 }) =>
  assignmentOf(
    Object.fromEntries(Object.entries(cases).map(([id, n]) => [id, sumTo(n)])),
    `solution: solution.py\n${yaml}`,
    {
      "solution.py": "n = int(input())\nprint(n * (n + 1) // 2)\n",
    },
  );

/** Its loop, on line 4, stops one too early. */
export const stopsEarly =
  "n = int(input())\ntotal = 0\ni = 1\nwhile i < n:\n    total += i\n    i += 1\nprint(total)\n";
