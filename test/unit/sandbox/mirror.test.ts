import { chmodSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTree } from "../../../src/files/read.js";
import { isUntouched, mirror } from "../../../src/sandbox/mirror.js";
import { folder, isLinux } from "../../support/files.js";

const files = new Map(Object.entries({ "a.txt": "one", "data/b.txt": "two", "data/deep/c.txt": "three" }));
const textsIn = (path) => new Map(Object.entries(readTree(path)).map(([name, bytes]) => [name, String(bytes)]));

function mirrored() {
  const [path, written] = [folder(), new Map()];
  const restore = () => mirror(path, files, { hasProc: isLinux }, written);
  restore();
  return { path, restore };
}

test("whatever a program did is undone, and what it left alone is not written again", () => {
  const { path, restore } = mirrored();
  const untouched = statSync(join(path, "data/deep/c.txt"), { bigint: true }).ctimeNs;
  writeFileSync(join(path, "a.txt"), "two");
  rmSync(join(path, "data/b.txt"));
  mkdirSync(join(path, "made/inner"), { recursive: true });
  chmodSync(join(path, "made"), 0);
  restore();
  expect([textsIn(path), readdirSync(path)]).toEqual([files, ["a.txt", "data"]]);
  expect(statSync(join(path, "data/deep/c.txt"), { bigint: true }).ctimeNs).toBe(untouched);
});

test.skipIf(!isLinux).each([
  ["a file of the same size", (path) => writeFileSync(join(path, "data/b.txt"), "owt")],
  ["a new file", (path) => writeFileSync(join(path, "data/deep/new.txt"), "")],
  ["a removed file", (path) => rmSync(join(path, "a.txt"))],
  ["a closed folder", (path) => chmodSync(path, 0o500)],
])("%s shows in the stamps", (_, change) => {
  const { path, restore } = mirrored();
  const stamps = restore();
  expect(isUntouched(stamps)).toBe(true);
  change(path);
  expect([isUntouched(stamps), isUntouched(restore())]).toEqual([false, true]);
});

test.skipIf(!isLinux)("a link in place of a folder is removed, and not followed", () => {
  const [{ path, restore }, outside] = [mirrored(), folder({ "kept.txt": "x" })];
  rmSync(join(path, "data"), { recursive: true });
  symlinkSync(outside, join(path, "data"));
  restore();
  expect([textsIn(path), readdirSync(outside)]).toEqual([files, ["kept.txt"]]);
});

test("where letter case tells no names apart, the last file wins and folders merge", () => {
  const path = folder();
  const spelt = new Map(Object.entries({ "G.txt": "own", "Data/a.txt": "a", "data/b.txt": "b", "g.txt": "case" }));
  mirror(path, spelt, { hasProc: isLinux, ignoresCase: true }, new Map());
  expect(Object.fromEntries(textsIn(path))).toEqual({ "g.txt": "case", "data/a.txt": "a", "data/b.txt": "b" });
});
