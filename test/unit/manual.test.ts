import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commandLine } from "../../src/cli/program.js";
import { generalFindingIds } from "../../src/model/general-findings.js";

const page = (name) => readFileSync(`docs/${name}.md`, "utf8");
const codeWordsIn = (text) => new Set((text.match(/`[^`\n]+`/g) ?? []).join(" ").match(/[\w-]+/g));
const missingFrom = (text, names) => [...new Set(names)].filter((name) => !codeWordsIn(text).has(name));
const schema = (name) => JSON.parse(readFileSync(`schemas/${name}.schema.json`, "utf8"));

test("the reference has each command, and each flag under its command or among the shared ones", () => {
  const sections = new Map(
    page("commands")
      .split(/^## /m)
      .map((text) => [text.split("\n")[0], text]),
  );
  const leavesOf = (command, path) =>
    command.commands.length === 0
      ? [[path.join(" "), command]]
      : command.commands.flatMap((inner) => leavesOf(inner, [...path, inner.name()]));
  const commands = leavesOf(commandLine(), []);
  expect([...sections.keys()].slice(2).sort()).toEqual(commands.map(([name]) => name).sort());
  for (const [name, { options }] of commands) {
    const words = options.flatMap(({ long, argChoices = [] }) => (long === "--format" ? long : [long, ...argChoices]));
    expect(missingFrom(sections.get(name) + sections.get("Shared flags"), words), name).toEqual([]);
  }
});

test.each(["assignment", "course"])("the reference has each key of %s.yaml", (name) => {
  const keysOf = (node) =>
    node && typeof node === "object"
      ? [...Object.keys(node.properties ?? {}), ...Object.values(node).flatMap(keysOf)]
      : [];
  expect(missingFrom(page("settings"), keysOf(schema(name)))).toEqual([]);
});

test("the reference has each field of the results, and of a submission", () => {
  const { properties, $defs } = schema("results");
  const { items } = properties.submissions;
  const submission = items.$ref ? $defs[items.$ref.split("/").at(-1)] : items;
  expect(missingFrom(page("files"), Object.keys({ ...properties, ...submission.properties }))).toEqual([]);
});

test("the manual names each finding that can have a cost", () => {
  expect(missingFrom(page("scoring"), generalFindingIds)).toEqual([]);
});

test("troubleshooting quotes messages that the source has, in alphabetical order", () => {
  const source = readdirSync("src", { recursive: true })
    .flatMap((path) => (path.endsWith(".ts") ? readFileSync(`src/${path}`, "utf8") : []))
    .join();
  for (const section of page("troubleshooting").split(/^## /m).slice(1)) {
    const messages = [...section.matchAll(/^\| `(.+?)` \|/gm)].map(([, message]) => message);
    const phrases = messages.flatMap((message) => message.split("…").map((phrase) => phrase.trim()));
    expect(phrases.filter((phrase) => !source.includes(phrase))).toEqual([]);
    const keys = messages.map((message) => message.replace(/^… /, "").toLowerCase());
    expect(keys).toEqual(keys.toSorted());
  }
});
