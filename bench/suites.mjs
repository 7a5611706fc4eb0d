// A class graded by an imported suite, against the suite's own framework run for each student.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { medians, seconds } from "./timing.mjs";

/** A compiler or a bundler makes a large class take too long to measure often. */
const classSizes = { unittest: 200, pytest: 200, "node:test": 200, Catch2: 10 };
const testsInFile = 10;
const topics = ["Small", "Large"];

/** One file for each topic. `test` writes the test that the sum up to n is `sum`. */
function filesOf(pathOf, around, test) {
  const testsOf = (at) =>
    Array.from({ length: testsInFile }, (_, index) => 100 * at + index).map((n) => test(n, (n * (n + 1)) / 2));
  return Object.fromEntries(topics.map((topic, at) => [pathOf(topic), around(testsOf(at).join("\n"), topic)]));
}

const loop = (name, type) => `${type} ${name} = 0; for (${type} i = 1; i <= n; i++) ${name} += i; return ${name};`;
const programs = {
  python: (name) => ({ "sums.py": `def up_to(n):\n    ${name} = range(n + 1)\n    return sum(${name})\n` }),
  java: (name) => ({ "Sums.java": `public class Sums { static int upTo(int n) { ${loop(name, "int")} } }` }),
  javascript: (name) => ({ "sums.js": `exports.upTo = (n) => { ${loop(name, "let")} };` }),
  cpp: (name) => ({
    "sums.h": "int upTo(int n);",
    "sums.cpp": `#include "sums.h"\nint upTo(int n) { ${loop(name, "int")} }`,
  }),
};

function suitesFor({ python, java, javac }) {
  const jars = (...names) => [".", ...names.map((name) => `/usr/share/java/${name}.jar`)].join(":");
  const junit4 = jars("junit4", "hamcrest");
  const junit5 = jars(
    ...["api", "engine"].map((part) => `junit-jupiter-${part}`),
    ...["commons", "console", "engine", "launcher", "reporting"].map((part) => `junit-platform-${part}`),
    ...["opentest4j", "apiguardian-api", "picocli", "open-test-reporting-events", "open-test-reporting-schema"],
  );
  const inJava = (imports) =>
    filesOf(
      (topic) => `${topic}Test.java`,
      (tests, topic) => `${imports}\npublic class ${topic}Test {\n${tests}\n}`,
      (n, sum) => `@Test public void upTo${n}() { assertEquals(${sum}, Sums.upTo(${n})); }`,
    );
  const inJavaScript = (imports, equal) => ({
    "package.json": "{}",
    ...filesOf(
      (topic) => `${topic}.test.js`,
      (tests) => `${imports}\n${tests}`,
      (n, sum) => `test("up to ${n}", () => ${equal(`upTo(${n})`, sum)});`,
    ),
  });
  const byExpect = (actual, sum) => `expect(${actual}).toBe(${sum})`;
  const inCpp = (header, test) =>
    filesOf(
      (topic) => `test${topic}.cpp`,
      (tests) => `#include <${header}>\n#include "sums.h"\n${tests}`,
      test,
    );
  const testCase = (n, sum) => `TEST_CASE("up to ${n}") { CHECK(upTo(${n}) == ${sum}); }`;
  const withMain = (header, macro) => ({
    ...inCpp(header, testCase),
    "testMain.cpp": `#define ${macro}\n#include <${header}>`,
  });
  const compiled = (flags = "") => `g++ -o tests *.cpp ${flags} && ./tests`;
  const inPython = (around, test) =>
    filesOf(
      (topic) => `test_${topic}.py`,
      (tests) => `from sums import up_to\n${around}${tests}\n`,
      test,
    );
  const node = (path) => `${process.execPath} ${resolve("node_modules", path)}`;
  const required = 'const { upTo } = require("./sums");';
  return {
    unittest: [
      "python",
      `${python} -m unittest`,
      inPython(
        "import unittest\nclass T(unittest.TestCase):\n",
        (n, sum) => `    def test_${n}(self): self.assertEqual(up_to(${n}), ${sum})`,
      ),
    ],
    pytest: [
      "python",
      `${python} -m pytest -q`,
      inPython("", (n, sum) => `def test_${n}(): assert up_to(${n}) == ${sum}`),
    ],
    "JUnit 4": [
      "java",
      `${javac} -cp ${junit4} *.java && ${java} -cp ${junit4} org.junit.runner.JUnitCore SmallTest LargeTest`,
      inJava("import org.junit.Test; import static org.junit.Assert.*;"),
    ],
    "JUnit 5": [
      "java",
      `${javac} -cp ${junit5} *.java && ${java} -cp ${junit5} org.junit.platform.console.ConsoleLauncher -c SmallTest -c LargeTest`,
      inJava("import org.junit.jupiter.api.Test; import static org.junit.jupiter.api.Assertions.*;"),
    ],
    Jest: [
      "javascript",
      `${node("jest/bin/jest.js")} --runInBand --cacheDirectory $(mktemp -d -p .)`,
      inJavaScript(required, byExpect),
    ],
    Vitest: [
      "javascript",
      `${node("vitest/vitest.mjs")} run --globals`,
      inJavaScript('import { upTo } from "./sums.js"; import { test, expect } from "vitest";', byExpect),
    ],
    "node:test": [
      "javascript",
      `${process.execPath} --test`,
      inJavaScript(
        `${required} const test = require("node:test"), { equal } = require("node:assert");`,
        (actual, sum) => `equal(${actual}, ${sum})`,
      ),
    ],
    Catch2: ["cpp", compiled(), withMain("catch2/catch.hpp", "CATCH_CONFIG_MAIN")],
    GoogleTest: [
      "cpp",
      compiled("-lgtest_main -lgtest"),
      inCpp("gtest/gtest.h", (n, sum) => `TEST(UpTo, N${n}) { EXPECT_EQ(${sum}, upTo(${n})); }`),
    ],
    doctest: ["cpp", compiled(), withMain("doctest/doctest.h", "DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN")],
  };
}

function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export function suitesAgainstFrameworks({ work, bin, report, cores, bare, ...tools }) {
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: "" };
  const chosen = process.env.FRAMEWORKS?.split(",");
  for (const [name, [language, command, tests]] of Object.entries(suitesFor(tools))) {
    if (chosen && !chosen.includes(name)) continue;
    const students = classSizes[name] ?? 40;
    const top = mkdtempSync(join(work, "suite-"));
    const [assignment, submissions] = [join(top, "assignment"), join(top, "class")];
    const [suite, solution] = [
      write(join(top, "tests"), tests),
      write(join(top, "solution"), programs[language]("all")),
    ];
    seconds(process.execPath, [bin, "init", assignment, "--from-tests", suite, "--solution", solution], { env });
    for (let index = 0; index < students; index++)
      write(join(submissions, `s${index}`), programs[language](`all${index}`));
    writeFileSync(join(top, "one.sh"), `cd "$1" && cp ${suite}/* . && ${command} > /dev/null 2>&1`);
    const forEach = () => {
      const copy = mkdtempSync(join(top, "copy-"));
      cpSync(submissions, copy, { recursive: true });
      return seconds("sh", ["-c", `ls -d ${copy}/* | xargs -P ${cores} -n 1 sh ${top}/one.sh`], { env: bare });
    };
    const grade = () => {
      const out = mkdtempSync(join(top, "out-"));
      const time = seconds(
        process.execPath,
        [bin, "grade", assignment, submissions, "--out", out, "--sandbox", "require", "--no-cache"],
        { env },
      );
      const results = JSON.parse(readFileSync(join(out, "results.json"), "utf8")).submissions;
      if (results.filter(({ score }) => score === 100).length !== students) throw new Error("a verdict is wrong");
      return time;
    };
    // A C++ class takes minutes.
    const [theirs, ours] = medians(language === "cpp" ? 1 : Number(process.env.ROUNDS ?? 3), forEach, grade);
    const against = `${ours.toFixed(1)} s against ${theirs.toFixed(1)} s: ${(theirs / ours).toFixed(2)} times as fast`;
    report(`${name}, ${students} x ${topics.length * testsInFile} tests in ${topics.length} files`, against, "1");
  }
}
