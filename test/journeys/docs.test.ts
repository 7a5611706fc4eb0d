import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { settingsSchema } from "../../src/assignment/settings-schema.js";
import { courseSchema } from "../../src/course/course-schema.js";
import { zipOf } from "../../src/files/zip.js";
import { bin, gridgrade } from "../support/command-line.js";
import { fixture, folder, isLinux } from "../support/files.js";
import { lacks } from "../support/tools.js";

const pages = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
const blocksOf = (page, kind) =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${kind}\\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);

describe.each(pages)("%s", (page) => {
  test
    .skipIf(!isLinux || lacks("python3"))
    .each([blocksOf(page, "sh")].filter((blocks) => blocks.length > 0).map((blocks) => blocks.join("")))(
    "its commands work",
    async (commands) => {
      const cwd = folder({
        "bin/gridgrade": `#!/bin/sh\nexec "${process.execPath}" "${bin}" "$@"\n`,
        "my-program/grid_scan.py": fixture("scan.py"),
        "my-tests/one.in": "1\n",
        "my-tests/one.out": "2\n",
        "submissions.zip": await zipOf({ "studenta_101_9001_grid_scan.py": fixture("scan.py") }),
        "gradebook.csv": "Student,ID,Section,Grid scan (5)\nPoints Possible,,,20\nStudent A,101,,\n",
      });
      chmodSync(join(cwd, "bin/gridgrade"), 0o755);
      cpSync("examples", join(cwd, "examples"), { recursive: true });
      const { exitCode, all } = await execa("bash", ["-ec", commands], {
        cwd,
        env: { PATH: `${cwd}/bin:${process.env.PATH}` },
        all: true,
        reject: false,
      });
      expect(exitCode, all).toBe(0);
    },
  );

  test("its links lead somewhere, its YAML is valid, and its excerpts are current", () => {
    const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https:)([^)#]+)/g)].map(([, path]) =>
      join(dirname(page), path),
    );
    expect(links.filter((path) => !existsSync(path))).toEqual([]);
    for (const settings of blocksOf(page, "yaml").map((block) => parse(block)))
      expect((settings.roster ? courseSchema : settingsSchema).safeParse(settings).error).toBeUndefined();
    // The API reference's examples stand alone, and have a test of their own.
    for (const block of page === "docs/api.md" ? [] : blocksOf(page, "ts"))
      expect(readFileSync("examples/word-search/assignment.ts", "utf8")).toContain(block.trim());
  });
});

test.skipIf(lacks("python3"))("the README's report is what check prints", async () => {
  const assignment = join(folder(), "heights");
  await gridgrade([
    "init",
    assignment,
    "--from-tests",
    "examples/heights/tests",
    "--solution",
    "examples/heights/solution.py",
  ]);
  const { stdout } = await gridgrade(["check", assignment, "examples/heights/student"]);
  const excerpts = blocksOf("README.md", "text")[0].split("   …\n");
  expect(excerpts.map((excerpt) => stdout.includes(excerpt))).toEqual([true, true]);
});
