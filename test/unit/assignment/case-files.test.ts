import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readCases } from "../../../src/assignment/case-files.js";
import { folder } from "../../support/files.js";

const caseWith = (name, bytes) => readCases(folder({ "one/stdin.txt": "", [`one/${name}`]: bytes }))[0];

test.each(["windows-1252", "utf-8", "utf-16le", "utf-16be"])(
  "a data file in %s reaches programs as UTF-8",
  (encoding) => {
    const bytes = iconv.encode("crème brûlée\r\n", encoding, { addBOM: true });
    expect(caseWith("menu.txt", bytes).files).toEqual({ "menu.txt": "crème brûlée\n" });
  },
);

test.each([
  ["image.png", [0x89, 0x50, 0x4e, 0x47, 0x1a]],
  ["numbers", [7, 0, 1, 0]],
  ["bytes.bin", [0xe9, 0xe8]],
])("%s reaches them byte for byte", (name, bytes) => {
  expect(caseWith(name, Buffer.from(bytes)).binaryFiles).toEqual({ [name]: Buffer.from(bytes) });
});
