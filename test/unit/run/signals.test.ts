import { expect, test } from "vitest";
import { signalReader } from "../../../src/run/signals.js";

test("signals are found however the output is cut, with either line ending", () => {
  const bytes = Buffer.from("a\0b\0\x1bGGW\r\nc\0\x1bGGE9\n\0");
  for (let size = 1; size <= bytes.length; size++) {
    let seen = "";
    const reader = signalReader({
      text: (text) => (seen += text),
      signal: (kind, payload) => (seen += `<${kind}${payload}>`),
    });
    for (let at = 0; at < bytes.length; at += size) reader.push(bytes.subarray(at, at + size));
    reader.end();
    expect(seen).toBe("a\0b<W>c<E9>\0");
  }
});
