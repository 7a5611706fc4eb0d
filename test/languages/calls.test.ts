import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { readTree } from "../../src/files/read.js";
import { check, grade, gridgrade } from "../support/command-line.js";
import { edited, folder } from "../support/files.js";
import { fullMarksFor, scoresOf } from "../support/results.js";
import { lacks } from "../support/tools.js";

const calling = (calls, yaml = "", more = {}) =>
  folder({ "assignment.yaml": `format: 1\ncalls: calls.txt\n${yaml}`, "calls.txt": calls, ...more });
const feedbackIn = (out, id) => readFileSync(join(out, `feedback/${id}.txt`), "utf8").replace(/\s+/g, " ");

const plainCalls = String.raw`>>> mean_of([1, 2, 2])
1.6666667

>>> is_blank('"); exit(0); //\\ é\n')
False

>>> is_blank('')
True

>>> row = [3, -1]
>>> double_all(row)
>>> row
[6, -2]
`;

/** Each has a main program or prints on the way, and none exports anything. */
const plain = {
  "python/a.py": `def mean_of(row):
    print("debug")
    return sum(row) / len(row)
def is_blank(text):
    return text == ""
def double_all(row):
    row[:] = [2 * each for each in row]
print(mean_of([int(input())]))
`,
  "js/a.js": `const meanOf = (row) => row.reduce((a, b) => a + b) / row.length;
function isBlank(text) { return text === ""; }
function doubleAll(row) { row.forEach((each, at) => { row[at] = 2 * each; }); }
console.log(meanOf([1]));
`,
  "ts/a.ts": `const meanOf = (row: number[]): number => row.reduce((a, b) => a + b) / row.length;
function isBlank(text: string): boolean { return text === ""; }
function doubleAll(row: number[]): void { row.forEach((each, at) => { row[at] = 2 * each; }); }
`,
  "java/Rows.java": `import java.util.*;
public class Rows {
  static double meanOf(int[] row) { return Arrays.stream(row).average().getAsDouble(); }
  private static boolean isBlank(String text) { return text.isEmpty(); }
  public void doubleAll(List<Integer> row) { row.replaceAll(each -> 2 * each); }
  public static void main(String[] args) { new Scanner(System.in).nextInt(); }
}
`,
  "c/a.c": `#include <stdio.h>
float mean_of(const int *row, int n) { float sum = 0; for (int i = 0; i < n; i++) sum += row[i]; return sum / n; }
static int is_blank(char text[]) { return !text[0]; }
void double_all(int row[], size_t n) { while (n--) row[n] *= 2; }
int main(void) { return getchar(); }
`,
  "cpp/a.cpp": `#include <string>
#include <vector>
double meanOf(const std::vector<int>& row) { double sum = 0; for (int each : row) sum += each; return sum / row.size(); }
bool isBlank(std::string text) { return text.empty(); }
void doubleAll(std::vector<int>& row) { for (int& each : row) each *= 2; }
int main() { return 1; }
`,
};

const richCalls = `>>> lengths_of({'ab', 'c'})
{'c': 1, 'ab': 2}

>>> stack = Stack()
>>> stack.push([1, 2])
>>> stack.pop()
[1, 2]
>>> stack.pop()
Traceback (most recent call last):
IndexError: the stack is empty

>>> other = Stack()
>>> other.push([])
>>> other.pop()
[]
`;

const rich = {
  "python/a.py": `def lengths_of(words):
    return {word: len(word) for word in words}
class Stack:
    def __init__(self): self.rows = []
    def push(self, row): self.rows.append(row)
    def pop(self): return self.rows.pop()
`,
  "js/a.mjs": `export const lengthsOf = (words) => new Map([...words].map((word) => [word, word.length]));
export class Stack {
  rows = [];
  push(row) { this.rows.push(row); }
  pop() { if (this.rows.length === 0) throw new Error("none"); return this.rows.pop(); }
}
`,
  "java/Stack.java": `import java.util.*;
public class Stack {
  private final Deque<int[]> rows = new ArrayDeque<>();
  void push(int[] row) { rows.push(row); }
  int[] pop() { return rows.pop(); }
  static Map<String, Integer> lengthsOf(Set<String> words) {
    Map<String, Integer> all = new HashMap<>();
    for (String word : words) all.put(word, word.length());
    return all;
  }
}
`,
  "cpp/a.cpp": `#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>
using namespace std;
map<string, int> lengths_of(const set<string>& words) { map<string, int> all; for (auto& w : words) all[w] = w.size(); return all; }
class Stack {
  vector<vector<int>> rows;
public:
  void push(vector<int> row) { rows.push_back(row); }
  vector<int> pop() { if (rows.empty()) throw out_of_range("none"); auto top = rows.back(); rows.pop_back(); return top; }
};
`,
};

describe.skipIf(lacks("python3", "gcc", "g++", "javac"))("one file of calls", () => {
  test("tests six languages, and shows each a failed call as it would write it", async () => {
    const wrong = {
      "x-js/a.js": edited(plain["js/a.js"], "/ row.length", "/ 2"),
      "x-java/Rows.java": edited(plain["java/Rows.java"], "average().getAsDouble()", "sum()"),
      "x-c/a.c": edited(plain["c/a.c"], "float sum", "int sum"),
    };
    const graded = await grade(calling(plainCalls), { ...plain, ...wrong });
    expect(scoresOf(graded)).toEqual({ ...fullMarksFor(plain), "x-js": 75, "x-java": 75, "x-c": 75 });
    expect(feedbackIn(graded.out, "x-js")).toMatch(/meanOf\(\[1, 2, 2\]\).*1\.6666667.*2\.5/);
    expect(feedbackIn(graded.out, "x-java")).toContain("meanOf(new int[] {1, 2, 2})");
    expect(feedbackIn(graded.out, "x-c")).toContain("mean_of((int[]){1, 2, 2}, 3)");
  });

  test("has maps, sets, objects and exceptions, and does not grade a language without them", async () => {
    const graded = await grade(calling(richCalls), { ...rich, "c/a.c": plain["c/a.c"] });
    expect(scoresOf(graded)).toEqual({ ...fullMarksFor(rich), c: null });
    expect(graded.by.c.reason).toMatch(/written in C.*a list as a result/);
  });

  test("is refused for a listed language that cannot express it", async () => {
    const { exitCode, stderr } = await gridgrade(["verify", calling(richCalls, "languages: [python, c]")]);
    expect([exitCode, stderr]).toEqual([
      2,
      expect.stringMatching(/calls.txt:1: C cannot express this.*a list as a result/),
    ]);
  });
});

describe.skipIf(lacks("python3"))("a function's report", () => {
  const solution = "def above(row, limit):\n    return [each for each in row if each > limit]\n";
  const calls = `>>> above([8, 1, 30, 5, 12, 5, 7], 5)
[8, 30, 12, 7]

>>> row = [9, 2, 4]
>>> above(row, 4)
[9]
>>> row
[9, 2, 4]

>>> above([3, 6], 1)
[3, 6]

>>> above([2, 1], 2)
[]
`;
  const assignment = (yaml = "") => calling(calls, `solution: s.py\n${yaml}`, { "s.py": solution });

  test("names the mistakes that are peculiar to functions", async () => {
    const { by, out } = await grade(assignment(), {
      "missing-function.py": edited(solution, "above", "abvoe"),
      "wrong-parameters.py": edited(solution, "row, limit", "row"),
      "prints-for-returning.py": "def above(row, limit):\n    print([each for each in row if each > limit])\n",
      "wrong-type.py": "def above(row, limit):\n    return tuple(each for each in row if each > limit)\n",
      "changes-argument.py": edited(solution, "return", "row[:] =").concat("    return list(row)\n"),
    });
    for (const [id, result] of Object.entries(by))
      expect([result.score < 100, result.findings[0].id]).toEqual([true, id]);
    expect(feedbackIn(out, "missing-function")).toMatch(/above.*abvoe/);
  });

  test("has a hint and a mend for a slip", async () => {
    const files = { "a.py": edited(solution, "> limit", ">= limit") };
    const [mended, plainly] = [
      await check(assignment("costs: { one-slip: 15 }"), files),
      await check(assignment(), files),
    ];
    expect([mended.score, plainly.score, plainly.hints[0].line]).toEqual([85, 25, 2]);
  });

  test("has a smaller call than any test, where nothing mends it", async () => {
    const text = "def above(row, limit):\n    return sorted([each for each in row if each > limit])[::-1][:2]\n";
    expect((await check(assignment(), { "a.py": text })).notes.join()).toContain("fail is `above([2, 3], 1)`");
  });

  test("names a transposed grid, and charges it once", async () => {
    const grids = ">>> table(2, 3)\n[[0, 1, 2], [3, 4, 5]]\n\n>>> table(3, 2)\n[[0, 1], [2, 3], [4, 5]]\n";
    const turned = "def table(h, w):\n    return [[y * w + x for y in range(h)] for x in range(w)]\n";
    const result = await check(calling(grids, "costs: { transposed: 10 }"), { "a.py": turned });
    expect([result.score, result.findings[0].title]).toEqual([
      90,
      expect.stringMatching(/transposed|rows and columns/i),
    ]);
  });

  test("gives nothing for a value that claims to equal all, or for ending early", async () => {
    const graded = await grade(assignment(), {
      "equal.py": "class Any:\n    def __eq__(self, other): return True\ndef above(row, limit): return Any()\n",
      "exits.py": "import os\ndef above(row, limit): os._exit(0)\n",
    });
    expect(scoresOf(graded)).toEqual({ equal: 0, exits: 0 });
  });

  test("holds nothing of a hidden call, and nor does a student's pack", async () => {
    const secret = calling(calls, "solution: s.py", {
      "assignment.yaml": "solution: s.py\ncalls: [calls.txt, hidden-calls.txt]\n",
      "hidden-calls.txt": ">>> above([7364521], 0)\n[7364521]\n",
      "s.py": solution,
    });
    const { out } = await grade(secret, { "a.py": "def above(row, limit):\n    raise ValueError(row)\n" });
    expect(feedbackIn(out, "a")).toMatch(/hidden test/);
    const pack = join(folder(), "pack");
    await gridgrade(["pack", secret, "--for", "student", "--out", pack]);
    const shown = [join(out, "feedback"), join(out, "students"), pack].flatMap((path) => Object.values(readTree(path)));
    expect(shown.join()).not.toContain("7364521");
    const { stdout } = await execa(process.execPath, [join(pack, "check.mjs"), folder({ "a.py": solution })]);
    expect(stdout).toContain("Estimated score: 100 / 100");
  });

  test("generate writes the answers from the solution, and keeps the prose", async () => {
    const path = calling("Some words.\n\n>>> above([1, 9], 5)\n", "solution: s.py", { "s.py": solution });
    expect((await gridgrade(["generate", path])).exitCode).toBe(0);
    expect(readFileSync(join(path, "calls.txt"), "utf8")).toBe("Some words.\n\n>>> above([1, 9], 5)\n[9]\n");
  });

  test("pairs of a call and its value are imported as they are", async () => {
    const tests = folder({
      "input_1.txt": "above([1, 9], 5)",
      "output_1.txt": "[9]",
      "input_2.txt": "above([], 5)",
      "output_2.txt": "[]",
    });
    const path = join(folder(), "a");
    await gridgrade(["init", path, "--from-tests", tests, "--solution", join(folder({ "s.py": solution }), "s.py")]);
    const graded = await grade(path, { "right.py": solution, "idle.py": "def above(row, limit):\n    return row\n" });
    expect([graded.by.right.score, graded.by.idle.score < 100]).toEqual([100, true]);
  });
});
