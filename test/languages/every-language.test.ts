import { readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { doubling } from "../support/assignments.js";
import { grade } from "../support/command-line.js";
import { isLinux } from "../support/files.js";
import { everyLanguage } from "../support/languages.js";
import { fullMarksFor, scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

const savedAs = {
  bom: (text) => `\uFEFF${text}`,
  le: (text) => iconv.encode(text.replaceAll("\n", "\r\n"), "utf-16le", { addBOM: true }),
  be: (text) => iconv.encode(text, "utf-16be"),
  windows: (text) => iconv.encode(text, "windows-1252"),
  mac: (text) => text.replaceAll("\n", "\r"),
};

for (const language of everyLanguage) {
  const { id, needs, file, broken, crashing } = language;

  describe.skipIf(lacks(...needs))(id, () => {
    test("it costs nothing however an editor saved the source", async () => {
      const files = Object.fromEntries(
        Object.entries(savedAs).map(([way, save]) => [`${way}/${file}`, save(language.doubler)]),
      );
      const graded = await grade(doubling(), files);
      expect(scoresOf(graded)).toEqual(fullMarksFor(files));
      expect(graded.by.windows.notes).toEqual([`${file} was saved as Windows-1252, and was converted to UTF-8.`]);
    });

    test("build errors and crashes name the student's own file and line, and nothing of ours", async () => {
      const brokenFile = broken.file ?? file;
      const { by, out } = await grade(doubling(), {
        [`broken/${brokenFile}`]: broken.text,
        [`crashing/${file}`]: crashing.text,
      });
      expect(by.broken).toMatchObject({ status: "build-failed", problem: { file: brokenFile, line: broken.line } });
      expect(by.crashing.status).toBe("graded");
      // Only on Linux is a native crash traced to its line.
      if (isLinux || !["c", "cpp"].includes(id))
        expect(by.crashing.checks[0].example.problem).toMatchObject({ file, line: crashing.line });
      for (const name of ["broken", "crashing"])
        expect(readFileSync(join(out, "feedback", `${name}.txt`), "utf8")).not.toMatch(/launch|work-/i);
    });
  });
}
