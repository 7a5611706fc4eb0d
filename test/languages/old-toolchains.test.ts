import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { doubling } from "../support/assignments.js";
import { check, grade } from "../support/command-line.js";
import { folder, isLinux } from "../support/files.js";
import { everyLanguage } from "../support/languages.js";
import { scoresOf } from "../support/results.js";
import { lacks, pathOf } from "../support/tools.js";

/** An installation whose bin folder holds these shell scripts. */
function installation(scripts) {
  const home = folder(
    Object.fromEntries(Object.entries(scripts).map(([name, text]) => [`bin/${name}`, `#!/bin/sh\n${text}`])),
  );
  for (const path of ["", "bin", ...Object.keys(scripts).map((name) => `bin/${name}`)])
    chmodSync(join(home, path), 0o755);
  return home;
}

test.skipIf(!isLinux || lacks("gcc"))("C builds with a GCC that refuses a flag under another name", async () => {
  const home = installation({
    gcc: `case "$*" in *-Wno-error=return-mismatch*)
  echo "cc1: error: -Werror=return-mismatch: no option -Wreturn-mismatch" >&2; exit 1;;
esac
exec ${pathOf("gcc")} "$@"`,
  });
  const { doubler } = everyLanguage.find(({ id }) => id === "c");
  const env = { PATH: `${home}/bin:${process.env.PATH}` };
  expect(await check(doubling(), { "a.c": doubler }, [], { env })).toMatchObject({ score: 100 });
});

test.skipIf(!isLinux || lacks("gcc", "g++"))(
  "a compiler that knows no C23 or C++20 by name costs no points",
  async () => {
    const before2020 = (name) => `case "$*" in *-std=gnu2x*|*-std=gnu++20*) exit 1;;
  *label.c*|*sample.c*) echo "./label.c:1:36: error: a label can only be part of a statement" >&2; exit 1;;
esac
exec ${pathOf(name)} "$@"`;
    const env = {
      PATH: `${installation({ gcc: before2020("gcc"), "g++": before2020("g++") })}/bin:${process.env.PATH}`,
    };
    const main = (code) => `#include <stdio.h>\nint main() { ${code} int n; scanf("%d", &n); printf("%d", 2 * n); }`;
    const submissions = {
      "bool.c": main("bool b = true;"),
      "twenty.cpp": main("char8_t c;"),
      "label.c": "int main() { switch (1) { default: int n; } }",
    };
    expect(scoresOf(await grade(doubling(), submissions, [], { env }))).toEqual({
      bool: 100,
      twenty: 100,
      label: null,
    });
  },
);
