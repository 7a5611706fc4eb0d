import { expect, test } from "vitest";
import { feedbackText } from "../../src/7-publish/formats/text/feedback.js";
import { assignmentOf, doubler, doubling } from "../support/assignments.js";
import { checkInProcess, doubles, gradeInProcess, prints } from "../support/in-process.js";
import { scoresOf } from "../support/results.js";

test("students who pass equally many tests get equal scores", async () => {
  const numbers = Array.from({ length: 18 }, (_, n) => n);
  const assignment = assignmentOf(Object.fromEntries(numbers.map((n) => [`t${n}`, [`${n}\n`, "yes\n"]])));
  const passing = (wanted) => async (io) => io.print(wanted(Number(await io.readLine())) ? "yes" : "no");
  const programs = {
    low: passing((n) => n < 10),
    odd: passing((n) => n % 2 === 1 || n === 0),
    high: passing((n) => n > 7),
  };
  const graded = await gradeInProcess(
    assignment,
    { "low.js": doubler, "odd.js": doubler, "high.js": doubler },
    programs,
  );
  expect(scoresOf(graded)).toEqual({ low: 55.56, odd: 55.56, high: 55.56 });
});

test("a transcript has what is typed after each prompt, and a report marks where it differs", async () => {
  const assignment = assignmentOf({ one: ["Ada\n", "Name: Ada\nHello Ada\n"] }, "compare: transcript");
  const greeter = (word, echoes) => async (io) => {
    io.write("Name: ");
    const name = await io.readLine();
    io.print(`${echoes ? `${name}\n` : ""}${word} ${name}`);
  };
  const programs = { plain: greeter("Hello"), echoes: greeter("Hello", true), wrong: greeter("Hallo") };
  const graded = await gradeInProcess(
    assignment,
    { "plain.js": doubler, "echoes.js": doubler, "wrong.js": doubler },
    programs,
  );
  expect(scoresOf(graded)).toEqual({ plain: 100, echoes: 100, wrong: 0 });
  expect(feedbackText(graded.results, graded.by.wrong)).toMatch(/Name: Ada +Name: Ada\n +Hello Ada +Hallo Ada\n +\^\n/);
});

test("a case can have a comparison of its own", async () => {
  const cases = { some: ["", "b\n"], shape: ["", "^a.c$\n"], whole: ["", "b\n"] };
  const assignment = assignmentOf(
    cases,
    "compare: contains\ncases: { shape: { compare: pattern }, whole: { compare: lines } }",
  );
  const { checks } = await checkInProcess(assignment, prints("abc\n"));
  expect(checks.filter(({ verdict }) => verdict !== "passed").map(({ id }) => id)).toEqual(["whole"]);
});

test("a rubric item judges the source, once the program does something", async () => {
  const assignment = doubling(`rubric:
  - { id: tests, points: 70, cases: ["*"] }
  - { id: form, points: 30, requires: [{ function: twice }], forbids: [loops], style: [comments] }`);
  const plain = "// Doubles.\nfunction twice(n) {\n  return 2 * n;\n}\ntwice(1);\n";
  const sources = { "plain.js": plain, "loops.js": `${plain}while (false);\n`, "idle.js": plain };
  const graded = await gradeInProcess(assignment, sources, { plain: doubles, loops: doubles, idle: prints("") });
  expect(scoresOf(graded)).toEqual({ plain: 100, loops: 90, idle: 0 });
  expect(feedbackText(graded.results, graded.by.loops)).toContain("loops.js, line 6: This is a loop");
});
