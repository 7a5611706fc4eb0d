import { expect, test } from "vitest";
import { doubling } from "../support/assignments.js";
import { grade } from "../support/command-line.js";
import { lacks } from "../support/tools.js";

const program = (declaration, code) =>
  `#include <stdio.h>\nint main() {\n  int n; scanf("%d", &n);\n  ${declaration}\n  ${code}\n}`;

test.skipIf(lacks("gcc", "g++"))(
  "a variable that passes only by starting at zero is shown, and costs nothing",
  async () => {
    const { by } = await grade(doubling(), {
      "total.c": program("int i, total;", 'for (i = 0; i < n; i++) total += 2; printf("%d", total);'),
      "best.cpp": program("double best;", 'if (2 * n > best) best = 2 * n; printf("%g", best);'),
      "counts.c": program("int counts[3];", 'counts[1] += 2 * n; printf("%d", counts[1]);'),
      "step.c": program("int sum = 0; for (int step; step < n; step++) sum += 2;", 'printf("%d", sum);'),
      "always-set.c": program("int twice;", 'if (n > 0) twice = 2 * n; if (n <= 0) twice = 0; printf("%d", twice);'),
    });
    for (const name of ["total", "best", "counts", "step"]) {
      expect(by[name]).toMatchObject({
        score: 100,
        hints: [{ line: 4, message: expect.stringMatching(`^${name} is used before`) }],
        notes: [expect.stringContaining(`unset variable ${name}`)],
      });
    }
    expect(by["always-set"]).toMatchObject({ score: 100, hints: [], notes: [] });
  },
);
