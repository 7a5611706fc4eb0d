import { once } from "node:events";
import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { assignmentOf, doubler, doubling } from "../support/assignments.js";
import { attemptInPython } from "../support/attempts.js";
import { bin, check, grade, gridgrade } from "../support/command-line.js";
import { folder, isLinux, isRoot } from "../support/files.js";
import { verdictsOf } from "../support/results.js";
import { withGrader } from "../support/runs.js";
import { lacks, pathOf, withOnly } from "../support/tools.js";

describe.skipIf(!isLinux || lacks("bwrap", "python3", "gcc"))("with bubblewrap", () => {
  test("a program reaches none of the things that it reaches without", async () => {
    const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    await once(server, "listening");
    const [assignment, home, out] = [
      assignmentOf({ one: ["", "never\n"] }),
      folder({ "diary.txt": "x" }),
      folder({ "old.txt": "x" }),
    ];
    const submissions = folder({ "other/a.js": doubler });
    const targets = {
      expected: join(assignment, "cases/one/stdout.txt"),
      reference: resolve("reference/grid-scan/solution.ts"),
      home: join(home, "diary.txt"),
      reports: join(out, "old.txt"),
      classmate: join(submissions, "other/a.js"),
    };
    writeFileSync(
      join(submissions, "spy.py"),
      `import os, socket
${attemptInPython}
for name, path in ${JSON.stringify(targets)}.items():
    attempt(name, lambda: open(path).read())
attempt("network", lambda: socket.create_connection(("127.0.0.1", ${server.address().port}), 2))
attempt("write", lambda: open(${JSON.stringify(join(home, "written"))}, "w"))
attempt("environment", lambda: os.environ["OUR_SECRET"])
print("end")`,
    );
    const reached = async (sandbox) => {
      const graded = await grade(assignment, submissions, ["--sandbox", sandbox], {
        out,
        env: { OUR_SECRET: "x", HOME: home },
      });
      return [graded.results.sandbox, graded.by.spy.checks[0].example.actual];
    };
    expect(await reached("require")).toEqual(["bubblewrap", "end\n"]);
    expect(existsSync(join(home, "written"))).toBe(false);
    expect(await reached("none")).toEqual(["none", "expected reference home reports classmate network write end\n"]);
    server.close();
  });

  test("the user's own Python works, wherever a version manager put it", async () => {
    const env = { PATH: process.env.USERS_OWN_PATH };
    expect(
      (
        await check(doubling(), { "a.py": "import json\nprint(2 * json.loads(input()))" }, ["--sandbox", "require"], {
          env,
        })
      ).score,
    ).toBe(100);
  });

  test("a supervisor lasts when the temporary folder is in /dev/shm", async () => {
    vi.stubEnv("TMPDIR", "/dev/shm");
    onTestFinished(() => vi.unstubAllEnvs());
    const runs = await withGrader((runsOf) =>
      runsOf({ "a.py": "import os\nprint(os.getpid())" }, "", ["typed", "typed"]),
    );
    const [first, second] = runs.map(({ turns }) => Number(turns[0].printed));
    expect(second).toBe(first + 1);
  });

  test("the compiler is confined too", async () => {
    const secret = join(folder({ "secret.h": "#error the secret\n" }), "secret.h");
    const program = { "a.c": `#include "${secret}"\nint main() {}` };
    expect((await check(doubling(), program)).reason).toContain("No such file");
    expect((await check(doubling(), program, ["--sandbox", "none"])).reason).toContain("the secret");
  });

  test("processes and the total size of files are limited", async () => {
    const graded = await grade(doubling("limits: { processes: 8, filesMb: 2 }"), {
      "forks.py":
        "import os, time\nfor n in range(150):\n    if os.fork() == 0:\n        time.sleep(20)\n        os._exit(0)\ntime.sleep(1)\nprint(2 * int(input()))",
      "files.py":
        "import time\nfor n in range(10): open(str(n), 'w').write('x' * 1000000)\ntime.sleep(2)\nprint(2 * int(input()))",
    });
    expect([verdictsOf(graded.by.forks), verdictsOf(graded.by.files)]).toEqual([["crashed"], ["output-limit"]]);
  });

  test.skipIf(!isRoot)("it works for a root that may not mount", async () => {
    const args = ["check", doubling(), folder({ "a.py": "print(2 * int(input()))" }), "--json"];
    const { stdout } = await execa("setpriv", ["--bounding-set=-sys_admin", process.execPath, bin, ...args]);
    expect(JSON.parse(stdout)).toMatchObject({ sandbox: "bubblewrap", submissions: [{ score: 100 }] });
  });

  test.skipIf(!isRoot)("it works for an ordinary user", async () => {
    const [pack, temp] = [join(folder(), "pack"), folder()];
    chmodSync(temp, 0o777);
    await gridgrade(["pack", doubling(), "--for", "student", "--out", pack]);
    const program = folder({
      "a.c": '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }',
    });
    const asNobody = [
      "--reuid=65534",
      "--regid=65534",
      "--clear-groups",
      process.execPath,
      join(pack, "check.mjs"),
      program,
      "--json",
    ];
    const { stdout } = await execa("setpriv", asNobody, { cwd: temp, env: { HOME: temp, TMPDIR: temp } });
    expect(JSON.parse(stdout)).toMatchObject({ sandbox: "bubblewrap", submissions: [{ score: 100 }] });
  });
});

test.skipIf(!isLinux || !isRoot)("a setpriv that refuses -all still leaves a program no capability", async () => {
  const old = folder({
    setpriv: `#!/bin/sh\ncase "$*" in *caps=-all*) exit 127 ;; esac\nexec ${pathOf("setpriv")} "$@"\n`,
  });
  chmodSync(join(old, "setpriv"), 0o755);
  const spy =
    'console.log(require("fs").readFileSync("/proc/self/status", "utf8").match(/^Cap(Inh|Prm|Eff|Amb):\\s0+$/gm).length)';
  const args = ["check", assignmentOf({ one: ["", "4\n"] }), folder({ "a.js": spy }), "--json"];
  // Some container engines start root with capabilities that it would hand on.
  const { stdout } = await execa(pathOf("setpriv"), ["--inh-caps=+chown,+kill", process.execPath, bin, ...args], {
    env: { PATH: old },
  });
  expect(JSON.parse(stdout)).toMatchObject({ sandbox: "user", submissions: [{ score: 100 }] });
});

test.skipIf(!isLinux)("a bubblewrap that fails and leaves a child behind is passed over", async () => {
  const { env } = withOnly("setpriv");
  writeFileSync(join(env.PATH, "bwrap"), `#!/bin/sh\n${pathOf("sleep")} 600 &\necho 'no map' >&2\nexit 1\n`, {
    mode: 0o755,
  });
  const { score, sandbox } = await check(doubling(), { "a.js": doubler }, [], { env });
  expect([score, sandbox === "bubblewrap"]).toEqual([100, false]);
});
