import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { doubling } from "../support/assignments.js";
import { grade, gridgrade } from "../support/command-line.js";
import { scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

test.skipIf(lacks("python3", "gcc"))(
  "expected output is generated from a solution, with its flags and without its prompts",
  async () => {
    const solution =
      '#include <stdio.h>\nint main() { int n; printf("Number? "); scanf("%d", &n); printf("%d\\n", FACTOR * n); }';
    const assignment = doubling("solution: s.c\ncompare: ignore-prompts\ncompilerFlags: { c: [-DFACTOR=3] }", {
      "s.c": solution,
    });
    const exits = [];
    for (const flags of [["--check"], [], ["--check"]])
      exits.push((await gridgrade(["generate", assignment, ...flags])).exitCode);
    expect([exits, readFileSync(join(assignment, "cases/five/stdout.txt"), "utf8")]).toEqual([[1, 0, 0], "15\n"]);
    expect((await gridgrade(["run", assignment], { input: "7\n" })).stdout).toBe("Number? 21\n");
    const programs = {
      "same.py": "print(3 * int(input('Give me 15: ')))",
      "line.py": "print('Enter n:')\nprint(3 * int(input()))",
      "cheat.py": "input('6 15')",
    };
    expect(scoresOf(await grade(assignment, programs))).toEqual({ same: 100, line: 100, cheat: 0 });
  },
);
