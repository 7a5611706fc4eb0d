// A class of Python functions, against the same file of calls run by doctest for each student.
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { medians, seconds } from "./timing.mjs";

const [students, calls] = [200, 20];

const program = (name) => `def running_sums(numbers):
    ${name} = []
    for number in numbers:
        ${name}.append(number + (${name}[-1] if ${name} else 0))
    return ${name}
`;

function callsText() {
  const tests = Array.from({ length: calls }, (_, test) => {
    const numbers = Array.from({ length: test % 7 }, (_, at) => (test * 7 + at * 5) % 23).concat(test);
    const sums = numbers.map((_, at) => numbers.slice(0, at + 1).reduce((sum, number) => sum + number));
    return `>>> running_sums([${numbers.join(", ")}])\n[${sums.join(", ")}]\n`;
  });
  return [">>> from main import running_sums\n", ...tests].join("\n");
}

export function callsAgainstDoctest({ work, bin, report, python, cores, bare }) {
  const [assignment, submissions] = ["calls", "functions"].map((name) => mkdtempSync(join(work, `${name}-`)));
  writeFileSync(join(assignment, "assignment.yaml"), "solution: solution.py\ncalls: calls.txt\n");
  writeFileSync(join(assignment, "solution.py"), program("sums"));
  writeFileSync(join(assignment, "calls.txt"), callsText());
  for (let index = 0; index < students; index++) {
    mkdirSync(join(submissions, `s${index}`));
    writeFileSync(join(submissions, `s${index}/main.py`), program(`sums${index}`));
  }
  const forEach = (command) => () =>
    seconds("sh", ["-c", `ls -d ${submissions}/* | xargs -P ${cores} -I {} ${command}`], { env: bare });
  const doctest = forEach(`sh -c 'cd {} && exec ${python} -B -m doctest ${assignment}/calls.txt'`);
  const floor = forEach(`bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev --chdir {} ${python} -B main.py`);
  const grade = () => {
    const out = mkdtempSync(join(work, "out-"));
    const args = [bin, "grade", assignment, submissions, "--out", out, "--sandbox", "require", "--no-cache"];
    const time = seconds(process.execPath, args, { env: { ...process.env, NODE_EXTRA_CA_CERTS: "" } });
    const results = JSON.parse(readFileSync(join(out, "results.json"), "utf8")).submissions;
    if (results.filter(({ score }) => score === 100).length !== students) throw new Error("a verdict is wrong");
    return time;
  };
  const [theirs, ours, least] = medians(3, doctest, grade, floor);
  const against = (time) =>
    `${time.toFixed(1)} s against ${theirs.toFixed(1)} s: ${(theirs / time).toFixed(2)} times as fast`;
  report(`Python functions, ${students} x ${calls} calls, against doctest`, against(ours), "3");
  report("A sandbox and an interpreter for each of those, with no call", against(least), "none");
}
