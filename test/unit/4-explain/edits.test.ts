import { expect, test } from "vitest";
import { candidatesOf } from "../../../src/4-explain/slips/logic/candidates.js";
import { repaired } from "../../../src/model/project.js";
import { projectOf } from "../../support/projects.js";

const inC = (body) => ["a.c", `int main() {\n  int i, n, a[9];\n  ${body}\n}\n`];
const inJava = (body) => [
  "Main.java",
  `class Main { public static void main(String[] a) {\n  int i = 0;\n  ${body}\n} }\n`,
];
const inPython = (body) => ["a.py", `n = 4\n${body}\n`];
const inScript = (body) => ["a.ts", `const n: number = 4;\n${body}\n`];
const squeezed = (text) => text.replace(/\s+/g, " ");

test.each([
  [inC, "for (i = 0; i < n; i++) if (a[i] < n) n--;", "for (i = 0; i <= n; i++) if (a[i] <= n) n--;"],
  [inC, "if (n = 1) i++;", "if (n == 1) i++;"],
  [inC, "if (n > 1); i++;", "if (n > 1) i++;"],
  [inC, "if (n)\n    i++;\n    n++;", "if (n) { i++; n++; }"],
  [inC, 'scanf("%d %d", n, i);', 'scanf("%d %d", &n, &i);'],
  [inC, 'printf("%f", n);', 'printf("%d", n);'],
  [inC, "while ((n = getchar()) != '\\n') i++;", "while (((n = getchar()) != '\\n' && n != EOF)) i++;"],
  [inC, "n = n + i / 2;", "n = (n + i) / 2;"],
  [inC, "n = a[i - 1];", "n = a[n];"],
  [inC, "switch (n) { case 1: i++; case 2: n++; }", "switch (n) { case 1: i++; break; case 2: n++; }"],
  [inJava, "double d = i / 2;", "double d = i / (double) 2;"],
  [inJava, 'String s = ""; if (s == "a") i++;', 'String s = ""; if (s.equals("a")) i++;'],
  [inJava, "if (i > 1) i = 2; if (i > 0) i = 3;", "if (i > 1) i = 2; else if (i > 0) i = 3;"],
  [inJava, "i = Math.min(i, 3);", "i = Math.max(i, 3);"],
  [inPython, "for i in range(n):\n    print(i)", "for i in range(n + 1):\n    print(i)"],
  [inPython, "for i in [1]:\n    n += i\n    print(n)", "for i in [1]:\n    n += i\n    pass\nprint(n)"],
  [inPython, "m = 2\nprint(n > 1 and n < 3)", "m = 2\nprint(n > 1 or n < 3)"],
  [inPython, "m = 2\nprint(n)", "m = 2\nprint(m)"],
  [inPython, "print(input() * 2)", "print(int(input()) * 2)"],
  [inScript, "let sum = 0; sum = n;", "let sum = 0; sum += n;"],
  [inScript, "console.log(parseInt(String(n)));", "console.log(parseFloat(String(n)));"],
  [inC, "n = 6 + i - 2 * 2;", "n = 6 + (i - 2) * 2;"],
  [inC, "for (i = 0; i < 9; i++) if (a[i] > n) { i++; }", "for (i = 0; i < 9; i++) if (a[i] > n) { i++; n = a[i]; }"],
  [inC, "while (i < n) { a[i] = 0; }", "while (i < n) { a[i] = 0; i += 1; }"],
  [inC, "if (0 < i < n) n--;", "if (0 < i && i < n) n--;"],
  [inC, "n =+ 1;", "n += 1;"],
  [inJava, 'String s = ""; if (s == "a" || s == "b") i++;', 'String s = ""; if (s.equals("a") || s.equals("b")) i++;'],
  [inPython, "a = []\na = a.append(n)", "a = []\na.append(n)"],
  [inPython, "s = 'a'\ns.upper()", "s = 'a'\ns = s.upper()"],
  [inPython, "print(n == 1 or 2)", "print(n == 1 or n == 2)"],
  [inPython, "print('n: ' + n)", "print('n: ' + str(n))"],
  [inPython, "def f(a):\n    print(a)", "def f(a):\n    return a"],
  [inPython, "def f(a):\n    b = a + 1", "def f(a):\n    b = a + 1\n    return b"],
  [inPython, "def f(a):\n    return a[0]", "def f(a):\n    if len(a) == 0: return 0\n    return a[0]"],
  [inPython, "g = [[0] * n] * n", "g = [[0] * n for _ in range(n)]"],
  [inScript, "const a = [n]; a.sort();", "const a = [n]; a.sort((a, b) => a - b);"],
  [inScript, "const a = [n]; console.log(a.lenght);", "const a = [n]; console.log(a.length);"],
  [inScript, "const sum = 0; sum += n;", "let sum = 0; sum += n;"],
])("slip %# is mended by one of the edits", async (wrap, slip, mended) => {
  const [name, text] = wrap(slip);
  const candidates = await candidatesOf(await projectOf({ [name]: text }), []);
  expect(candidates.map(({ edits }) => squeezed(repaired(text, edits.flat())))).toContain(squeezed(wrap(mended)[1]));
});

test("no edit turns the rest of a line into a comment", async () => {
  const [name, text] = inC("n = n % 2; n /= 2;");
  const candidates = await candidatesOf(await projectOf({ [name]: text }), []);
  expect(candidates.map(({ edits }) => repaired(text, edits.flat())).filter((each) => each.includes("//"))).toEqual([]);
});

test("a variable stands only for one of its type that is in scope", async () => {
  const text = "int f(int far) { return far; }\nint main() { int n, m; char *s; return n; }";
  const candidates = await candidatesOf(await projectOf({ "a.c": text }), []);
  const returned = candidates.map(({ edits }) => /return ([a-z]+); }$/.exec(repaired(text, edits.flat()))?.[1]);
  expect(new Set(returned.filter(Boolean))).toEqual(new Set(["n", "m"]));
});
