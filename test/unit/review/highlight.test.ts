import { expect, test } from "vitest";
import { highlighted } from "../../../src/review/views/highlight.js";

test.each([
  ["a.py", '# é 😀\nif x:\n\tprint("""a\nb""", 2)\n'],
  ["a.c", '/* one\n two */\nint main() { return puts("a") + 2; }\n'],
  ["a.h", '// é\nint f() { return g("a", 2); }'],
  ["A.java", '// é\nclass A { int f() { return g("a", 2); } }\n'],
  ["a.ts", "// é\n\nif (x) f(`a`, 2); }} broken (\n"],
])("%s is coloured, and keeps every character", async (path, text) => {
  const lines = await highlighted({ path, text });
  expect(lines.map((line) => line.map(([part]) => part).join("")).join("\n")).toBe(text.replace(/\n$/, ""));
  expect(lines.flat().map(([, kind]) => kind)).toEqual(
    expect.arrayContaining(["comment", "keyword", "string", "number", "call"]),
  );
});
