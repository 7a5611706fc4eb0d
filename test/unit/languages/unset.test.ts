import { expect, test } from "vitest";
import { suspectsIn } from "../../../src/languages/c/unset.js";
import { withTree } from "../../../src/languages/syntax.js";

const types = `struct P { int x, y; }; class Made { int n; public: Made() : n(0) {} };
class Bare { int n; public: void add() { n++; } }; void fill(int &n);`;

test.each([
  ["int a, b; cin >> a; b += a;", ["b"]],
  ['int a; scanf("%d", &a); f(a);', []],
  ["int a; a = a + 1;", ["a"]],
  ["int a; if (c) a = 1; f(a);", ["a"]],
  ["int a; if (c) a = 1; else if (d) a = 2; else return; f(a);", []],
  ["int a; while (c) a = 1; f(a);", ["a"]],
  ["int a; do a = g(); while (a);", []],
  ["int a; switch (c) { case 1: case 2: a = 1; break; default: a = 2; } f(a);", []],
  ["int a; switch (c) { case 1: a = 1; break; } f(a);", ["a"]],
  ["int a; fill(a); f(a);", []],
  ["static int a; a++;", []],
  ["int a[9], i; for (i = 0; i < 9; i++) a[i] = 0; a[1]++;", []],
  ['char s[9], t[9]; strcat(s, "a"); fgets(t, sizeof t, stdin); puts(t);', ["s"]],
  ["P p, q; p.x = 1; f(p.x); q.x = 1; q.y++;", ["q"]],
  ["string s; Made m; Bare b; s += 'a'; m.add(); b.add();", ["b"]],
  ["for (int i; i < 3; i++) f(i);", ["i"]],
])("in %j, the suspects are %j", async (code, expected) => {
  const suspects = await withTree("cpp", `${types} void g() { ${code} }`, (root) => suspectsIn(root, true));
  expect(suspects.map(({ name }) => name)).toEqual(expected);
});
