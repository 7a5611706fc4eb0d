import { expect, test } from "vitest";
import { doubling } from "../support/assignments.js";
import { grade } from "../support/command-line.js";
import { lacks } from "../support/tools.js";

const inJava = (line) => `\n${line}\npublic class Main { public static void main(String[] a) {} }`;

test.skipIf(lacks("python3", "javac", "gcc"))(
  "a misspelt import or a forgotten file is no failure of ours",
  async () => {
    const { by, exitCode } = await grade(doubling(), {
      "random/a.py": "\nimport randon\nprint(randon.randint(1, 2))",
      "stdlib/a.c": "\n#include <stdlb.h>\nint main() {}",
      "ArrayList/Main.java": inJava("import java.util.Arraylist;"),
      "path/a.js": '\nrequire("paht");',
      "forgot-python/a.py": "from queues import Ring",
      "forgot-c/a.c": '#include "maths.h"\nint main() {}',
      "forgot-java/Main.java": inJava("import zoo.Animal;"),
      "forgot-js/a.js": 'require("./zoo");',
    });
    expect(exitCode).toBe(0);
    for (const [id, result] of Object.entries(by)) {
      if (id.startsWith("forgot")) {
        expect(result).toMatchObject({ status: "not-graded", reason: expect.stringContaining("was handed in") });
        continue;
      }
      const { line, message } = result.problem ?? result.checks[0].example.problem;
      expect([result.score, line, message]).toEqual([0, 2, expect.stringMatching(`Did you mean \\S*${id}`)]);
    }
  },
);

test.skipIf(lacks("python3"))("a real library that is not installed stays our failure", async () => {
  const { by, exitCode } = await grade(doubling(), { "a.py": "import pyinputplus" });
  expect([exitCode, by.a.graderFault, by.a.missingLibrary]).toEqual([3, true, "pyinputplus"]);
});
