import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { zipOf } from "../../src/files/zip.js";
import { doubling } from "../support/assignments.js";
import { grade, gridgrade } from "../support/command-line.js";
import { folder } from "../support/files.js";
import { scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

const main =
  "class Main { public static void main(String[] a) { System.out.println(K.K * new java.util.Scanner(System.in).nextInt()); } }";
const programs = {
  "python.py": "from coursekit import k\nprint(k * int(input()))",
  "java/Main.java": `import org.course.K;\n${main}`,
  "c.c": '#include <stdio.h>\n#include <coursekit.h>\nint main() { int n; scanf("%d", &n); printf("%d", K * n); }',
  "js.js": 'console.log(require("coursekit") * require("fs").readFileSync(0));',
  "esm.mjs": 'import k from "coursekit";\nimport fs from "fs";\nconsole.log(k * fs.readFileSync(0));',
  "ts.ts": 'import k from "coursekit";\nconsole.log(k * require("fs").readFileSync(0));',
};

async function jar() {
  const cwd = folder({ "K.java": "package org.course; public class K { public static int K = 2; }" });
  await execa("javac", ["K.java"], { cwd });
  return zipOf({ "org/course/K.class": readFileSync(join(cwd, "K.class")) });
}

describe.skipIf(lacks("python3", "javac", "gcc"))("a library", () => {
  test("that is missing leaves a program not graded, under its name, and is never cached", async () => {
    const [assignment, out] = [doubling(), folder()];
    const graded = await grade(assignment, programs, [], { out });
    expect(graded.exitCode).toBe(3);
    expect(graded.results.submissions.map(({ id, score, missingLibrary }) => [id, score, missingLibrary])).toEqual([
      ["c", null, "coursekit.h"],
      ["esm", null, "coursekit"],
      ["java", null, "org.course"],
      ["js", null, "coursekit"],
      ["python", null, "coursekit"],
      ["ts", null, "coursekit"],
    ]);
    expect((await grade(assignment, programs, [], { out })).stdout).toContain("Ran 6 of 6");
  });

  test("can be made available, from the assignment's folder or from elsewhere, and goes into a pack", async () => {
    const elsewhere = folder({ "coursekit.h": "#define K 2" });
    const assignment = doubling(
      `libraries: { python: [vendor], java: [lib], javascript: [node_modules], c: ["${elsewhere}"] }`,
      {
        "vendor/coursekit/__init__.py": "k = 2",
        "lib/course.jar": await jar(),
        "node_modules/coursekit/index.js": "module.exports = 2;",
      },
    );
    expect(scoresOf(await grade(assignment, programs))).toEqual({
      python: 100,
      java: 100,
      c: 100,
      js: 100,
      esm: 100,
      ts: 100,
    });

    const pack = join(folder(), "pack");
    await gridgrade(["pack", assignment, "--for", "student", "--out", pack]);
    const selfCheck = await execa(process.execPath, [join(pack, "check.mjs"), folder({ "a.js": programs["js.js"] })]);
    expect(selfCheck.stdout).toContain("100 / 100");
  });

  test("may be a jar that the student hands in, and one that is only tried for is not needed", async () => {
    const graded = await grade(doubling(), {
      "jar/src/Main.java": programs["java/Main.java"],
      "jar/lib/course.jar": await jar(),
      "optional.py": "try:\n    import coursekit\nexcept ImportError:\n    print(3)",
    });
    expect(scoresOf(graded)).toEqual({ jar: 100, optional: 0 });
  });
});
