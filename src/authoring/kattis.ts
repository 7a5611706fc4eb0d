import { posix } from "node:path";
import { parse } from "yaml";
import type { Settings } from "../assignment/settings-schema.js";
import { type Fields, fieldsOf } from "../files/fields.js";
import { textOfFile } from "../files/text.js";
import type { Comparison } from "../model/case.js";
import { messageOf, UsageError } from "../model/errors.js";
import type { Label } from "./labels.js";

type Files = Record<string, Buffer>;

function yamlAt(files: Files, path: string): Fields {
  try {
    return fieldsOf(files[path] && parse(textOfFile(files[path])));
  } catch (error) {
    throw new UsageError(`${path} is not valid YAML: ${messageOf(error).split("\n")[0]}`);
  }
}

function wordsOf(value: unknown): string[] {
  return [value ?? []].flat().join(" ").split(/\s+/).filter(Boolean);
}

export function isKattisPackage(files: Files): boolean {
  return "problem.yaml" in files && Object.keys(files).some((path) => path.startsWith("data/"));
}

/** The settings that a package gives. One that only its own validator could judge is refused. */
export function kattisSettings(files: Files): Settings {
  const problem = yamlAt(files, "problem.yaml");
  const isCustom =
    /custom/.test(String(problem.validation)) ||
    Object.keys(files).some((path) => path.startsWith("output_validator/"));
  if (isCustom || wordsOf(problem.type).some((type) => /interactive|multi-pass|submit-answer/.test(type))) {
    throw new UsageError(
      "This Kattis package needs its own output validator, and only packages with the default one can be imported.",
    );
  }
  const { time_limit: cpuSeconds, memory: memoryMb, output: outputMb } = fieldsOf(problem.limits);
  const limits = Object.fromEntries(
    Object.entries({ cpuSeconds, memoryMb, outputMb }).filter(([, value]) => typeof value === "number"),
  );
  const title = typeof problem.name === "string" ? problem.name : Object.values(fieldsOf(problem.name))[0];
  return {
    ...(typeof title === "string" && { title }),
    ...(Object.keys(limits).length > 0 && { limits }),
    // Its time limits assume optimised code.
    compilerFlags: { c: ["-O2"], cpp: ["-O2"] },
  };
}

/** The settings files that bear on a test, the nearest first. `stem` is its path without the extension. */
function settingsOfTest(files: Files, stem: string): Fields[] {
  const paths = [`${stem}.yaml`];
  for (let folder = posix.dirname(stem); folder !== "."; folder = posix.dirname(folder)) {
    paths.push(`${folder}/test_group.yaml`, `${folder}/testdata.yaml`);
  }
  return paths.map((path) => yamlAt(files, path));
}

export function takesArguments(files: Files, stem: string): boolean {
  return settingsOfTest(files, stem).some(({ args }) => wordsOf(args).length > 0);
}

/** The default validator, as a comparison of ours. */
export function kattisComparison(files: Files, stem: string): Comparison {
  const own = settingsOfTest(files, stem).map(
    (fields) => fields.output_validator_args ?? fields.output_validator_flags,
  );
  const flags = [
    ...wordsOf(yamlAt(files, "problem.yaml").validator_flags),
    ...wordsOf(own.find((value) => value !== undefined)),
  ];
  const tolerance = (name: string): number | undefined => {
    const at = flags.findLastIndex((flag) => flag === name || flag === "float_tolerance");
    return at < 0 ? undefined : Number(flags[at + 1]);
  };
  const ignoreCase = !flags.includes("case_sensitive");
  if (flags.includes("space_change_sensitive") && !flags.some((flag) => flag.startsWith("float")))
    return { mode: "exact", ignoreCase };
  return {
    mode: "tokens",
    ignoreCase,
    absoluteTolerance: tolerance("float_absolute_tolerance"),
    relativeTolerance: tolerance("float_relative_tolerance"),
  };
}

/** The package's own right and wrong programs, as an example class for `verify`. */
export function kattisExamples(
  files: Files,
  isSource: (path: string) => boolean,
): { files: Files; labels: Record<string, Label> } {
  const examples: ReturnType<typeof kattisExamples> = { files: {}, labels: {} };
  for (const [path, bytes] of Object.entries(files)) {
    const [, verdict, name = "", rest] =
      /^submissions\/(accepted|wrong_answer|run_time_error|rejected)\/([^/]+)(\/.+)?$/.exec(path) ?? [];
    if (!verdict || !isSource(path)) continue;
    const id = `${verdict}-${name.replaceAll(".", "-")}`;
    examples.files[`${id}${rest ?? `/${name}`}`] = bytes;
    examples.labels[id] = { score: verdict === "accepted" ? 100 : [0, 99.99] };
  }
  return examples;
}
