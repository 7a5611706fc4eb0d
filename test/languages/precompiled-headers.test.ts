import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { printedText } from "../../src/model/transcript.js";
import { isLinux } from "../support/files.js";
import { withGrader } from "../support/runs.js";
import { lacks } from "../support/tools.js";

const includes = "// by a student\n#include <cstdio>\n#include <cassert>\n";

test.skipIf(!isLinux || lacks("g++"))("a precompiled header serves only those who wrote its includes first", () =>
  withGrader(async (runsOf, { machine }) => {
    const run = async (text) => (await runsOf({ "a.cpp": text }, "", ["piped"]))[0];
    const shared = join(machine.scratch.tools, "precompiled", "0");
    for (const n of [1, 2, 3, 4])
      expect(printedText(await run(`${includes}int main() { printf("${n}"); }`))).toBe(String(n));
    expect(readdirSync(shared)).toEqual(["prelude.h", "prelude.h.gch"]);
    expect(readFileSync(join(shared, "prelude.h"), "utf8")).toBe("#include <cstdio>\n#include <cassert>\n");

    // GCC reads the header's text only if it cannot use what was precompiled.
    writeFileSync(join(shared, "prelude.h"), '#define main() main() { return printf("text"); } int other()\n');
    expect(printedText(await run(`${includes}int main() { printf("5"); }`))).toBe("5");

    // A name that <cstdio> would clash with, and a macro that must come before it.
    expect((await run("#include <cassert>\nint remove;\nint main() { return remove; }")).ending).toBe("exited");
    const early = `#define _FILE_OFFSET_BITS 64\n${includes}int main() { printf("%d", __USE_FILE_OFFSET64); }`;
    expect(printedText(await run(early))).toBe("1");

    expect((await run(`${includes}int main() {\n  *(volatile int *)0 = 1;\n}`)).problem.line).toBe(5);
    const failure = await run(`${includes}int main() { return missing; }`).catch((error) => error);
    expect([failure.problem.line, failure.message.includes("prelude")]).toEqual([4, false]);
  }),
);
