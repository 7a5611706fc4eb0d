import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { settingsSchema } from "../../src/assignment/settings-schema.js";
import { courseSchema } from "../../src/course/course-schema.js";
import { zipOf } from "../../src/files/zip.js";
import { bin } from "../support/command-line.js";
import { fixture, folder, isLinux } from "../support/files.js";
import { lacks } from "../support/tools.js";

const pages = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
const blocksOf = (page, kind) =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${kind}\\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);
const anchorsOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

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
      // The tutorial checks a wrong program on purpose.
      const script = commands.replace(/^gridgrade check heights .*/m, "$& || test $? = 1");
      const { exitCode, all } = await execa("bash", ["-ec", script], {
        cwd,
        env: { PATH: `${cwd}/bin:${process.env.PATH}` },
        all: true,
        reject: false,
      });
      expect(exitCode, all).toBe(0);
      if (page !== "docs/tutorial.md") return;
      for (const excerpt of blocksOf(page, "text")) expect(all).toContain(excerpt);
      expect(readFileSync(join(cwd, "filled.csv"), "utf8").match(/(?<=day,).*/g)).toEqual(["20", "16", "18", "8", ""]);
      expect(all).toContain(blocksOf("docs/students.md", "text")[0]);
    },
  );

  test("its links lead somewhere, and its YAML is valid", () => {
    const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
    for (const settings of blocksOf(page, "yaml").map((block) => parse(block)))
      expect((settings.roster ? courseSchema : settingsSchema).safeParse(settings).error).toBeUndefined();
  });
});
