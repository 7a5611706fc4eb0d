import { describe, expect, test } from "vitest";
import { loadAssignment } from "../../src/assignment/load.js";
import { crashProblem } from "../../src/languages/plain-words.js";
import { Examiner } from "../../src/pipeline/examine.js";
import { runnableOf } from "../../src/run/invocation.js";
import { assignmentOf, doubler, doubling, template } from "../support/assignments.js";
import { folder } from "../support/files.js";
import { bench, checkInProcess, doubles, gradeInProcess, prints } from "../support/in-process.js";
import { groupsOf } from "../support/results.js";

const inputs = [3, 4, 9, 10, 25];
const assignmentFor = (right, yaml = "", values = inputs) =>
  assignmentOf(Object.fromEntries(values.map((n) => [`n${n}`, [`${n}\n`, `${right(n)}\n`]])), yaml);

/** Each program is a function from the typed number to what it prints, or to parts of its run. */
async function groups(assignment, programs) {
  const examiner = await Examiner.create(await loadAssignment(assignment), 1);
  const submissions = [];
  for (const [id, program] of Object.entries(programs)) {
    const play = async ({ input }) => {
      const own = program(Number.parseInt(input, 10));
      const { printed = "", ...rest } = typeof own === "string" ? { printed: `${own}\n` } : own;
      return { turns: [{ printed }], ending: "exited", stderr: "", ...rest };
    };
    submissions.push({ id, ...(await examiner.examine(runnableOf({ play }))) });
  }
  return groupsOf({ submissions });
}

const report = (n) => `Height: ${n}, half: ${(n / 2).toFixed(2)}\nDone`;
const bug = (n) => report(n === 9 ? 8 : n);
const otherBug = (n) => report(n === 9 ? 7 : n);
const parity = (n) => (n % 2 ? "no" : "yes");

describe("wrong output", () => {
  test("is one group whatever its white space or prompts", async () => {
    const spaced = (n) => ` ${bug(n).replace(": ", ":  ")} `;
    expect(
      await groups(assignmentFor(report), { bug, spaced, prompted: (n) => `Number? ${bug(n)}`, otherBug }),
    ).toEqual([["bug", "spaced", "prompted"], ["otherBug"]]);
  });

  test.each([
    ["always the same", "default", () => "no idea"],
    ["misspelt", "exact", (n) => report(n).replace("Height", "Hight")],
  ])("in words that are %s is one group under %s, whatever spaces follow", async (_, mode, words) => {
    const twelve = Object.fromEntries(
      Array.from({ length: 12 }, (_, at) => [`s${at}`, (n) => words(n) + " ".repeat(at < 6 ? at : (at * n) % 7)]),
    );
    expect(await groups(assignmentFor(report, `compare: ${mode}`), { ...twelve, otherBug })).toEqual([
      Object.keys(twelve),
      ["otherBug"],
    ]);
  });

  const [third, halves] = [(n) => (n / 3).toFixed(4), (n) => `${n / 2}`];
  test.each([
    ["colour", "default", report, bug, (n) => `\x1b[31m${bug(n)}\x1b[0m`],
    ["curly quotes", "default", report, (n) => `It's ${n + 1}`, (n) => `It’s ${n + 1}`],
    ["a space in an output that is cut short", "default", report, (n) => `Height: ${n},`, (n) => `Height:${n},`],
    ["letter case", "{ mode: default, ignoreCase: true }", report, bug, (n) => bug(n).toUpperCase()],
    [
      "the case of swapped answers",
      "{ mode: default, ignoreCase: true }",
      parity,
      (n) => parity(n + 1),
      (n) => (n % 2 ? "YES" : "NO"),
    ],
    ["labels", "numbers", halves, (n) => `Half is ${n + 1}`, (n) => `${n + 1}.00 it is`],
    [
      "further decimals",
      "{ mode: default, absoluteTolerance: 0.01 }",
      third,
      (n) => (n / 7).toFixed(3),
      (n) => `${n / 7}`,
    ],
    [
      "a close number",
      "{ mode: default, absoluteTolerance: 0.1 }",
      (n) => `${n}.5 a`,
      (n) => `${n}.41 ${n}`,
      (n) => `${n}.59 ${n}`,
    ],
    ["which bytes are no text", "default", report, (n) => `${report(n)}\x03`, (n) => `${report(n)}\x01\x02`],
    ["an object's address", "default", halves, (n) => `<Box at 0x7e${n}a5c2e10>`, (n) => `<Box at 0x7f${n}b19d4c0>`],
  ])("is not split by %s under %s", async (_, compare, right, one, two) => {
    const other = (n) => `${n * n + 77} else`;
    expect(await groups(assignmentFor(right, `compare: ${compare}`), { one, two, other })).toEqual([
      ["one", "two"],
      ["other"],
    ]);
  });

  const worded = (word) => (n) => report(n).replace("Height", word);
  const hex = (more) => (n) => `0x${(0xabcdef + n + more).toString(16)}`;
  test.each([
    ["letter case, where that counts", report, (n) => `about ${n + 1}`, (n) => `ABOUT ${n + 1}`],
    ["the words of a wrong wording", report, worded("height"), worded("Width")],
    ["the answer beside bytes that are no text", report, (n) => `${report(n)}\x00`, (n) => `${bug(n)}\x00`],
    ["a closing zero against EOF", report, (n) => `${report(n)}\x00`, (n) => `${report(n)}ÿ`],
    ["answers that look like addresses", hex(0), hex(1), hex(2)],
  ])("is split by %s", async (_, right, one, two) => {
    expect(await groups(assignmentFor(right), { one, two })).toEqual([["one"], ["two"]]);
  });
});

describe("runs that do not end well", () => {
  const crash =
    (error, line = 1, printed = "") =>
    () => ({ ending: "crashed", printed, problem: { ...crashProblem(error), file: "a", line } });

  test("crashes are grouped by their kind, and not by line, name or output", async () => {
    expect(
      await groups(assignmentFor(report), {
        file: crash("FileNotFoundError: [Errno 2] No such file or directory: 'a.txt'"),
        otherFile: crash("FileNotFoundError: [Errno 2] No such file or directory: 'b (1).txt'", 7, "Opening\n"),
        segfault: crash("SIGSEGV"),
        junk: crash("SIGSEGV", 9, "\x01\x02"),
        abort: crash("SIGABRT"),
        name: crash("NameError: name 'total' is not defined"),
        otherName: crash("NameError: name 'sum2' is not defined", 4),
        number: crash("ValueError: invalid literal for int() with base 10: 'x'"),
        unpack: crash("ValueError: not enough values to unpack (expected 2, got 1)"),
        assertion: crash("AssertionError"),
        saysWhy: crash("AssertionError: n is 3"),
        overflow: crash("OverflowError: math range error"),
      }),
    ).toEqual([
      ["file", "otherFile"],
      ["segfault", "junk"],
      ["abort"],
      ["name", "otherName"],
      ["number"],
      ["unpack"],
      ["assertion", "saysWhy"],
      ["overflow"],
    ]);
  });

  test("a crash in other tests is another group", async () => {
    const always = crash("SIGSEGV");
    const once = (n) => (n === 9 ? always() : report(n));
    expect(await groups(assignmentFor(report), { always, once })).toEqual([["always"], ["once"]]);
  });

  const loops = {
    silent: () => ({ ending: "timed-out", waste: 1 }),
    prints: (n) => ({ ending: "timed-out", waste: 2, printed: "again\n".repeat(n) }),
    halfALetter: () => ({ ending: "output-limit", waste: 0.2, printed: "é\uFFFD" }),
    floods: () => ({ ending: "output-limit", waste: 0.2, printed: "again\n".repeat(20_000) }),
  };
  test.each([
    ["a few tests", () => assignmentFor(report)],
    ["more tests than are waited for", () => assignmentFor(report, "", [...new Array(30).keys()])],
  ])("programs that never end are one group on %s, whatever they print", async (_, assignment) => {
    const hoards = () => ({ ending: "memory-limit", waste: 0.25 });
    expect(await groups(assignment(), { ...loops, hoards })).toEqual([Object.keys(loops), ["hoards"]]);
  });

  test("a loop before the answer, after it, and at the end of the input are three groups", async () => {
    const after = (n) => ({ ...loops.silent(), printed: `${report(n)}\n` });
    const reading = () => ({ ...loops.silent(), waitedAtEnd: 0 });
    expect(await groups(assignmentFor(report), { before: loops.silent, after, reading })).toHaveLength(3);
  });
});

describe("every program that fails something has a signature", () => {
  test("for a named mistake, and a right program has none", async () => {
    const { specimens, examine } = await bench(folder({ "assignment.ts": template }));
    expect((await examine(specimens["skips-last-column"])).signature).toBeDefined();
    expect((await examine()).signature).toBeUndefined();
  });

  test("for a remark that has a cost", async () => {
    const airy = async (io) => io.print(report(Number(await io.readLine())).replace("\n", "\n\n"));
    const signatureWith = async (yaml) => (await checkInProcess(assignmentFor(report, yaml), airy)).signature;
    expect([await signatureWith("costs: { spacing: 5 }"), await signatureWith("")]).toEqual([
      expect.any(String),
      undefined,
    ]);
  });

  test("for a rule about the source, which also sets it apart from others with its bug", async () => {
    const rubric = "rubric: [{ id: a, points: 100, cases: [two, five], bannedImports: [os], forbids: [loops] }]";
    const { results } = await gradeInProcess(
      doubling(rubric),
      {
        "imports.js": `require("os");\n${doubler}`,
        "importsLater.js": `${doubler}require("os");\n`,
        "loops.js": `while (false);\n${doubler}`,
        "right.js": doubler,
        "wrong.js": doubler,
        "wrongAndLoops.js": `while (false);\n${doubler}`,
      },
      {
        imports: doubles,
        importsLater: doubles,
        loops: doubles,
        right: doubles,
        wrong: prints("4"),
        wrongAndLoops: prints("4"),
      },
    );
    expect(groupsOf(results)).toEqual([["imports", "importsLater"], ["loops"], ["wrong"], ["wrongAndLoops"]]);
  });
});
