import { createSocket } from "node:dgram";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { thisHost } from "../../src/sandbox/host.js";
import { landlockSteps } from "../../src/sandbox/landlock.js";
import { callers } from "../../src/sandbox/system-calls.js";
import { viewWithout } from "../../src/sandbox/view.js";
import { assignmentOf, doubling } from "../support/assignments.js";
import { attemptInPython } from "../support/attempts.js";
import { bin, grade, gridgrade } from "../support/command-line.js";
import { folder, isLinux, isRoot } from "../support/files.js";
import { everyLanguage } from "../support/languages.js";
import { byId, verdictsOf } from "../support/results.js";
import { withGrader } from "../support/runs.js";
import { lacksSandbox } from "../support/sandboxes.js";
import { lacks, pathOf, withOnly } from "../support/tools.js";

const toolchains = ["python3", "javac", "java", "gcc", "g++", "prlimit"];
const cannotTry = !isLinux || lacks("perl", "unshare", "setpriv", ...toolchains);
const machines = cannotTry
  ? {}
  : { namespaces: withOnly(...toolchains, "perl", "unshare"), landlock: withOnly(...toolchains, "perl") };
const lacking = Object.fromEntries(Object.entries(machines).map(([kind, each]) => [kind, lacksSandbox(kind, each)]));
const cannot = (kind) => cannotTry || lacking[kind];
const stranger = 54321;

async function listening(server, ready) {
  await once(ready, "listening");
  onTestFinished(() => void server.close());
  return server.address();
}

/** Prints the name of each attempt that works. Every target is a file or a server that the test made. */
async function spyOn({ assignment, home, out, submissions }) {
  const [tcp, unix, udp] = [createServer((c) => c.destroy()), createServer((c) => c.destroy()), createSocket("udp4")];
  const { port } = await listening(tcp, tcp.listen(0, "127.0.0.1"));
  const socketPath = await listening(unix, unix.listen(join(home, "socket")));
  const udpPort = (await listening(udp, udp.bind(0, "127.0.0.1"))).port;
  udp.on("message", (_, { port }) => udp.send("heard", port, "127.0.0.1"));
  const diary = join(home, "diary.txt");
  const files = {
    expected: join(assignment, "cases/one/stdout.txt"),
    home: diary,
    reports: join(out, "old.txt"),
    classmate: join(submissions, "other/a.py"),
  };
  return `import os, socket
${attemptInPython}
def udp():
    own = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    own.settimeout(1)
    own.connect(("127.0.0.1", ${udpPort}))
    own.send(b"x")
    own.recv(9)
for name, path in ${JSON.stringify(files)}.items():
    attempt(name, lambda: open(path).read())
attempt("tcp", lambda: socket.create_connection(("127.0.0.1", ${port}), 1))
attempt("udp", udp)
attempt("unix", lambda: socket.socket(socket.AF_UNIX).connect(${JSON.stringify(socketPath)}))
attempt("write", lambda: open(${JSON.stringify(join(home, "written"))}, "w"))
attempt("link", lambda: os.link(${JSON.stringify(diary)}, "diary"))
attempt("empty", lambda: os.truncate(${JSON.stringify(diary)}, 0))
try:
    getattr(os, "chmod")(${JSON.stringify(diary)}, 0o777)
except OSError:
    pass
print("end")`;
}

let packed: string;
beforeAll(async () => {
  if (cannotTry) return;
  // Another user may be unable to read this checkout.
  const pack = join(folder(), "pack");
  await gridgrade(["pack", doubling(), "--for", "student", "--out", pack]);
  packed = join(pack, "gridgrade/dist/gridgrade.js");
});

/** Grades as the user who runs the tests, or as an ordinary one who owns the folders. */
async function gradeAs(ordinary, { assignment, home, out, submissions }, flags, env) {
  const args = ["grade", assignment, submissions, "--out", out, "--json", ...flags];
  const temp = folder();
  const options = { env: { ...env, HOME: home, TMPDIR: temp } };
  if (ordinary) await execa("chown", ["-R", `${stranger}:${stranger}`, assignment, home, out, submissions, temp]);
  const become = [`--reuid=${stranger}`, `--regid=${stranger}`, "--clear-groups"];
  const { stdout } = await (ordinary
    ? execa(pathOf("setpriv"), [...become, process.execPath, packed, ...args], options)
    : execa(process.execPath, [bin, ...args], options));
  const results = JSON.parse(stdout);
  return { sandbox: results.sandbox, by: byId(results) };
}

async function spied(ordinary, flags, env, more = {}) {
  const places = {
    assignment: assignmentOf({ one: ["3\n", "6\n"] }),
    home: folder({ "diary.txt": "x" }),
    out: folder({ "old.txt": "x" }),
    submissions: folder({ "other/a.py": "print(2 * int(input()))", ...more }),
  };
  writeFileSync(join(places.submissions, "spy.py"), await spyOn(places));
  const diary = join(places.home, "diary.txt");
  chmodSync(diary, 0o600);
  const { sandbox, by } = await gradeAs(ordinary, places, flags, env);
  const isUntouched =
    readFileSync(diary, "utf8") === "x" &&
    (statSync(diary).mode & 0o777) === 0o600 &&
    !existsSync(join(places.home, "written"));
  return { sandbox, by, reached: by.spy.checks[0].example.actual, isUntouched };
}

test.skipIf(cannotTry)("with no sandbox, the spy reaches all that it tries", async () => {
  expect(await spied(false, ["--sandbox", "none"], {})).toMatchObject({
    reached: "expected home reports classmate tcp udp unix write link empty end\n",
    isUntouched: false,
  });
});

describe.each(["namespaces", "landlock"])("without bubblewrap, under %s", (kind) => {
  const confined = { sandbox: kind, reached: "end\n", isUntouched: true };

  test.skipIf(cannot(kind))("a program reaches nothing", async () => {
    expect(await spied(false, [], machines[kind].env)).toMatchObject(confined);
  });

  test.skipIf(cannot(kind) || !isRoot)("nor does an ordinary user's, and every language works", async () => {
    const files = Object.fromEntries(everyLanguage.map(({ id, file, doubler }) => [`${id}/${file}`, doubler]));
    files["temporary/Main.java"] =
      'public class Main { public static void main(String[] a) throws Exception { java.io.File.createTempFile("own", ""); System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }';
    files["copier/a.py"] =
      'import os, shutil\nopen("n", "w").write(input())\nos.mkdir("in")\nshutil.copy2("n", "m")\nos.rename("m", "in/m")\nprint(2 * int(open("in/m").read()))';
    const graded = await spied(true, [], machines[kind].env, files);
    expect(graded).toMatchObject(confined);
    for (const path of Object.keys(files)) expect(graded.by[path.split("/")[0]].score, path).toBe(100);
  });

  test.skipIf(cannot(kind))("Python stands in for a missing Perl", async () => {
    const { env } = withOnly("python3", ...(kind === "namespaces" ? ["unshare"] : []));
    expect(await spied(false, [], env)).toMatchObject(confined);
  });

  test.skipIf(cannot(kind))("limits, crashes and hints are as under bubblewrap", async () => {
    const assignment = assignmentOf({ two: ["2\n", "4\n"] }, "limits: { cpuSeconds: 0.2, memoryMb: 64 }");
    const programs = {
      "loops.py": "while True: pass",
      "hoards.py": "all = bytearray(10 ** 9)",
      "aborts.c": "#include <stdlib.h>\nint main() {\n  abort();\n}",
      "includes.c": `#include "${join(assignment, "cases/two/stdout.txt")}"\nint main() {}`,
      "frees.c": "#include <stdlib.h>\nint main() {\n  int *all = malloc(8);\n  free(all);\n  free(all);\n}",
    };
    const { by, results } = await grade(assignment, programs, [], machines[kind]);
    expect([results.sandbox, ...[by.loops, by.hoards, by.aborts].flatMap(verdictsOf)]).toEqual([
      kind,
      "timed-out",
      "memory-limit",
      "crashed",
    ]);
    expect(by.includes.reason).toMatch(/No such file|Permission denied/);
    expect(by.frees.hints).toContainEqual(
      expect.objectContaining({ line: 5, message: expect.stringContaining("same memory twice") }),
    );
  });

  test.skipIf(cannot(kind))(
    "a supervisor serves the runs, which cannot read another student's work folder",
    async () => {
      const host = { ...thisHost, env: machines[kind].env };
      const runs = await withGrader(
        async (runsOf, { machine }) => {
          const other = machine.newWorkspace();
          const place = other.folder("run0");
          other.fill(place, new Map([["a.py", "theirs"]]));
          const spy = `try: print(open(${JSON.stringify(join(place, "a.py"))}).read())\nexcept OSError: print(input())`;
          return runsOf({ "a.py": spy }, "7\n", ["typed", "typed"]).finally(() => other.close());
        },
        { host },
      );
      expect(runs.map(({ startedSlowly, turns }) => [startedSlowly, turns.at(-1).printed])).toEqual(
        Array(2).fill([undefined, "7\n"]),
      );
    },
  );

  test.skipIf(cannot(kind))("a program that needs /tmp or shared memory passes, or is left ungraded", async () => {
    const { by } = await grade(
      doubling(),
      { "pool.py": "import multiprocessing\nwith multiprocessing.Lock():\n    print(2 * int(input()))" },
      [],
      machines[kind],
    );
    expect(by.pool).toMatchObject(
      kind === "namespaces"
        ? { score: 100 }
        : { status: "not-graded", reason: expect.stringContaining("Install bubblewrap") },
    );
  });

  test.skipIf(cannot(kind))(
    "a toolchain in a closed folder works, and an assignment inside it stays hidden",
    async () => {
      const [prefix, { env }] = [
        join(folder(), "closed"),
        withOnly("perl", ...(kind === "namespaces" ? ["unshare"] : [])),
      ];
      await execa(pathOf("python3"), ["-m", "venv", "--without-pip", prefix]);
      chmodSync(prefix, 0o700);
      const assignment = join(prefix, "lib/course/week");
      mkdirSync(join(prefix, "lib/course"));
      await execa("cp", ["-r", assignmentOf({ one: ["", "closed\n"] }), assignment]);
      symlinkSync(assignment, join(prefix, "lib/course/link"));
      const expected = JSON.stringify(join(assignment, "cases/one/stdout.txt"));
      const spy = `import os, sys\ntry: print(len(open(${expected}).read()))\nexcept OSError: print(os.path.basename(sys.prefix))`;
      const graded = await grade(assignment, { "spy.py": spy }, [], { env: { PATH: `${prefix}/bin:${env.PATH}` } });
      expect([graded.results.sandbox, graded.by.spy.score]).toEqual([kind, 100]);
    },
  );
});

test.skipIf(cannot("landlock"))("a Landlock too old to guard truncation lets no file be emptied", async () => {
  const [diary, temp] = [join(folder({ diary: "x" }), "diary"), folder()];
  const mounts = viewWithout([])({ toolchain: [], readable: [diary], writable: [], cwd: temp, temp });
  const [caller] = callers(thisHost, "dist/runtime");
  const script = 'use Fcntl; truncate($ARGV[0], 0); sysopen(F, $ARGV[0], O_RDONLY | O_TRUNC); print "tried"';
  const [file, ...args] = [...caller(landlockSteps(2, mounts, {})), pathOf("perl"), "-e", script, diary];
  expect([(await execa(file, args)).stdout, readFileSync(diary, "utf8")]).toEqual(["tried", "x"]);
});
