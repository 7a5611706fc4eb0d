import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { decodeFile, isBinary } from "../../../src/files/text.js";

const texts = {
  "two characters": "5\n",
  "a grid": "#.\n..\n.#\n",
  "an accent at the end": "café",
  "source code": "# it’s Zoé’s\nprint(2 * int(input()))\n",
  "a declaration of another encoding": "# coding: koi8-r\n# é\n",
  "colour codes": "\x1b[31mrouge é\x1b[0m\n",
  "the start of an image's signature": "BMI: 21,5 ± 1\n",
  "an accent after half a megabyte": `${"1 2 3\n".repeat(90_000)}é\n`,
};

describe.each([
  ["utf-8", false, "UTF-8"],
  ["utf-8", true, "UTF-8"],
  ["utf-16le", true, "UTF-16"],
  ["utf-16be", true, "UTF-16"],
  ["utf-16le", false, "UTF-16"],
  ["utf-16be", false, "UTF-16"],
  ["windows-1252", false, "Windows-1252"],
])("saved as %s, with a mark: %s", (savedAs, hasMark, encoding) => {
  test.each(Object.entries(texts))("a text with %s is read as it was written", (_, text) => {
    const bytes = iconv.encode(text, savedAs, { addBOM: hasMark });
    const isAscii = bytes.every((byte) => byte > 0 && byte < 128);
    expect(decodeFile(bytes)).toEqual({ text, encoding: isAscii ? "UTF-8" : encoding, hasMark });
  });

  test("an empty file is an empty text", () => {
    expect(decodeFile(iconv.encode("", savedAs, { addBOM: hasMark })).text).toBe("");
  });
});

test("UTF-16 without a mark may start outside ASCII", () => {
  const text = "Привет, Zoé!\nprint(2 * int(input()))\n";
  expect(decodeFile(iconv.encode(text, "utf-16le")).text).toBe(text);
});

test("a text that a power cut left with zeros at its end keeps its accents", () => {
  const text = `${'{"by":"Zoé"}\n'.repeat(3)}${"\0".repeat(41)}`;
  expect(decodeFile(Buffer.from(text)).text).toBe(text);
});

test.each([
  ["16-bit numbers", Buffer.from(Uint16Array.from([65, 66, 67, 68, 69, 70]).buffer)],
  ["32-bit numbers", Buffer.from(Int32Array.from([1, 2, 300, -4]).buffer)],
  ["every byte", Buffer.from(Array.from({ length: 256 }, (_, byte) => 255 - ((byte + 7) % 256)))],
  ["an image", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex")],
])("%s are data, which reaches a program byte for byte", (_, bytes) => {
  expect(isBinary("input", bytes)).toBe(true);
});
