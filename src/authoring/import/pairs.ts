// Tests whose two files are told apart by a word: input1.txt and output1.txt, in/1.txt and out/1.txt, t1/input and t1/expected.
import { posix } from "node:path";
import { names } from "../../assignment/answers.js";
import { isSource } from "../../languages/index.js";
import { UsageError } from "../../model/errors.js";
import { groupBy } from "../../model/group-by.js";
import type { Files, FoundTest } from "./found.js";

const roles = {
  input: /^(in|inp|inputs?|stdin)$/,
  output: /^(out|outputs?|stdout|expected|expect|exp|ans|answers?|ok|results?|correct|golden|sol)$/,
};
type Role = keyof typeof roles;

interface Half {
  path: string;
  role?: Role;
  /** Its path, less the words that say what it is. */
  key: string;
}

const word = /\p{Lu}?\p{Ll}+|\p{Lu}+/gu;

const roleOf = (text: string): Role | undefined =>
  (["input", "output"] as const).find((role) => roles[role].test(text.toLowerCase()));

function halfOf(path: string): Half | [] {
  const bare = path.replace(/\.(txt|text|dat)$/i, "").replace(/(?<=\d)\.a$/, ".ans");
  // The nearest word counts, as in inputs/1.out.
  const role = bare.match(word)?.map(roleOf).findLast(Boolean);
  const key = bare
    .replace(word, (each) => (roleOf(each) ? "" : each))
    .split("/")
    .map((part) =>
      part
        .split(/[\s._-]+/)
        .filter(Boolean)
        .join("-"),
    )
    .filter(Boolean)
    .join("/");
  return !isSource(path) && !/\.(md|pdf|docx?|html?|png|jpe?g|sh)$/i.test(path)
    ? { path, key, ...(role && { role }) }
    : [];
}

/** `others` are the tests that were found already, whose data is no test. */
export function pairsAmong(paths: string[], files: Files, others: FoundTest[]): FoundTest[] {
  const mentions = others.flatMap(({ input, settings }) => [String(input), ...(settings.args ?? [])]).join("\n");
  const alike = groupBy(paths.filter((path) => !names(mentions, path)).flatMap(halfOf), ({ key }) => key);
  // An input may go without a word of its own, as t1.txt does beside t1_expected.txt.
  const groups = [...alike].map(([key, halves]): [string, Half[]] => [
    key,
    halves.some(({ role }) => role === "input")
      ? halves.filter(({ role }) => role)
      : halves.map((half) => ({ role: "input", ...half })),
  ]);
  // Beside other tests, a lone input.txt and output.txt are a program's data.
  const pairs = groups.filter(
    ([key, halves]) => new Set(halves.map(({ role }) => role)).size > 1 && (others.length === 0 || /\d/.test(key)),
  );
  const rivals = others.flatMap(({ stem, paths: own }) => {
    const outputs = paths.filter(
      (path) => path.replace(/\.\w+$/, "") === stem && [halfOf(path)].flat()[0]?.role === "output",
    );
    return outputs.length > 0 ? [[...own, ...outputs].join(", ")] : [];
  });
  const unclear = pairs
    .filter(([, halves]) => halves.length > 2)
    .map(([, halves]) => halves.map(({ path }) => path).join(", "));
  unclear.push(...rivals);
  if (unclear.length > 0)
    throw new UsageError(
      `These files could be paired in more than one way: ${unclear.slice(0, 10).join("; ")}. Leave one input and one output for each test.`,
    );
  const shortIds = [...pairs.map(([key]) => posix.basename(key)), ...others.map(({ id }) => id)].map((id) =>
    id.toLowerCase(),
  );
  const isShortEnough = new Set(shortIds).size === shortIds.length;
  return pairs.map(([key, halves]) => {
    const [inputPath = "", outputPath = ""] = ["input", "output"].map(
      (role) => halves.find((half) => half.role === role)?.path,
    );
    const id = (isShortEnough ? posix.basename(key) : key.replaceAll("/", "-")) || "test";
    return {
      id: others.some((other) => other.id.toLowerCase() === id.toLowerCase()) ? `${id}-2` : id,
      input: files[inputPath] ?? Buffer.of(),
      output: files[outputPath] ?? Buffer.of(),
      ...{ settings: {}, stem: posix.join(posix.dirname(inputPath), id), inputPath, driverPaths: [] },
      paths: [inputPath, outputPath],
    };
  });
}
