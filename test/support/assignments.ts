import { readFileSync } from "node:fs";
import { folder } from "./files.js";

/** An assignment without code, from `{ name: [input, expected] }`. */
export function assignmentOf(cases, yaml = "", more = {}) {
  const files = Object.entries(cases).flatMap(([name, [input, expected]]) => [
    [`cases/${name}/stdin.txt`, input],
    [`cases/${name}/stdout.txt`, expected],
  ]);
  return folder({ "assignment.yaml": `format: 1\nid: double\n${yaml}`, ...Object.fromEntries(files), ...more });
}

/** Read a number, print it doubled. */
export const doubling = (yaml = "", more = {}) =>
  assignmentOf({ two: ["2\n", "4\n"], five: ["5\n", "10\n"] }, yaml, more);

export const doubler = 'console.log(2 * Number(require("fs").readFileSync(0, "utf8")));\n';
export const alwaysFour = "console.log(4);\n";

/** The assignment.ts that `gridgrade init` starts from. */
export const template = readFileSync("templates/typescript/assignment.ts", "utf8");
