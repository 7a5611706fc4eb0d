import { posix } from "node:path";
import { parse } from "yaml";
import type { Settings } from "../../assignment/settings-schema.js";
import { type Fields, fieldsOf } from "../../files/fields.js";
import { under } from "../../files/read.js";
import { textOfFile } from "../../files/text.js";
import { isSource, languages } from "../../languages/index.js";
import type { Comparison } from "../../model/case.js";
import { messageOf, UsageError } from "../../model/errors.js";
import { type Label, labelsFile } from "../labels.js";
import { testsBeside } from "./beside.js";
import { type Files, type Found, subset } from "./found.js";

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

/** Kattis's own limits, where a package sets none. */
const usualLimits = { memoryMb: 2048, outputMb: 8 };

function settingsOf(problem: Fields, files: Files): Settings {
  const {
    time_limit: time = textOfFile(files[".timelimit"] ?? Buffer.of()),
    memory: memoryMb,
    output: outputMb,
  } = fieldsOf(problem.limits);
  const limits = Object.entries({ cpuSeconds: time, memoryMb, outputMb })
    .map(([key, value]): [string, number] => [key, Number(value)])
    .filter(([, value]) => value > 0);
  const title = typeof problem.name === "string" ? problem.name : Object.values(fieldsOf(problem.name))[0];
  return {
    ...(typeof title === "string" && { title }),
    limits: { ...usualLimits, ...Object.fromEntries(limits) },
    // Its time limits assume optimised code.
    compilerFlags: Object.fromEntries(
      Object.entries(languages).flatMap(([id, { optimising }]) => (optimising ? [[id, optimising]] : [])),
    ),
  };
}

/** The files of the package's own output validator, by their paths within it. */
function validatorOf(problem: Fields, files: Files): [name: string, path: string][] {
  const isLegacy = wordsOf(problem.validation).includes("custom");
  const paths = Object.keys(files).filter(
    (path) => path.startsWith("output_validator/") || (isLegacy && path.startsWith("output_validators/")),
  );
  const programs = new Set(paths.filter(isSource).map((path) => (isLegacy ? path.split("/")[1] : "")));
  if ((isLegacy || paths.length > 0) && programs.size !== 1)
    throw new UsageError(
      "This Kattis package needs its own output validator, and must hold exactly one, in a supported language.",
    );
  return paths.map((path) => [path.replace(/^output_validators\/[^/]+\/|^[^/]+\//, ""), path]);
}

/** The settings files that bear on a test, the nearest first. `stem` is its path without the extension. */
function settingsOfTest(files: Files, stem: string): Fields[] {
  const paths = [`${stem}.yaml`];
  for (let folder = posix.dirname(stem); folder !== "."; folder = posix.dirname(folder)) {
    paths.push(`${folder}/test_group.yaml`, `${folder}/testdata.yaml`);
  }
  return paths.map((path) => yamlAt(files, path));
}

/** The validator, as a comparison of ours. */
function comparisonOf(files: Files, stem: string, hasOwnValidator: boolean): Comparison {
  const own = settingsOfTest(files, stem).map(
    (fields) => fields.output_validator_args ?? fields.output_validator_flags,
  );
  const flags = [
    ...wordsOf(yamlAt(files, "problem.yaml").validator_flags),
    ...wordsOf(own.find((value) => value !== undefined)),
  ];
  if (hasOwnValidator) return { mode: "checker", program: "checker", args: flags.length > 0 ? flags : undefined };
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
function examplesOf(files: Files): Files {
  const examples: Files = {};
  const labels: Record<string, Label> = {};
  for (const [path, bytes] of Object.entries(files)) {
    const [, verdict, name = "", rest] =
      /^submissions\/(accepted|wrong_answer|run_time_error|rejected)\/([^/]+)(\/.+)?$/.exec(path) ?? [];
    if (!verdict || !isSource(path)) continue;
    const id = `${verdict}-${name.replaceAll(".", "-")}`;
    examples[`${id}${rest ?? `/${name}`}`] = bytes;
    labels[id] = { score: verdict === "accepted" ? 100 : [0, 99.99] };
  }
  const text = `${JSON.stringify({ format: 1, submissions: labels }, undefined, 2)}\n`;
  return Object.keys(labels).length > 0 ? { ...examples, [labelsFile]: Buffer.from(text) } : {};
}

/** Code and settings may hold {{name}} for one of the problem's constants. Test data is left as it is. */
function withConstants(files: Files, problem: Fields): Files {
  const constants = fieldsOf(problem.constants);
  const filled = (written: string, name: string, variant = "value"): string => {
    const constant = Object.hasOwn(constants, name) ? constants[name] : undefined;
    return String((typeof constant === "object" ? fieldsOf(constant)[variant] : constant) ?? written);
  };
  const takesThem = (path: string, bytes: Buffer): boolean =>
    (path.startsWith("data/") ? path.endsWith(".yaml") : isSource(path)) && bytes.includes("{{");
  const changed = Object.entries(subset(files, takesThem)).map(([path, bytes]) => [
    path,
    Buffer.from(textOfFile(bytes).replace(/\{\{(\w+)(?:\.(\w+))?\}\}/g, filled)),
  ]);
  return { ...files, ...Object.fromEntries(changed) };
}

export function readKattisPackage(written: Files): Found {
  const problem = yamlAt(written, "problem.yaml");
  const files = withConstants(written, problem);
  const kind = wordsOf([problem.type, problem.validation].flat()).find((type) =>
    /interactive|multi-pass|submit-answer/.test(type),
  );
  if (kind)
    throw new UsageError(
      `This Kattis package is ${kind}, and only one whose programs read a fixed input can be imported. Write its tests as cases instead.`,
    );
  const paths = Object.keys(files);
  const validator = validatorOf(problem, files);
  const isTestFile = (path: string): boolean =>
    /^data\/(sample|secret)\/.*\.(in|ans)$/.test(path) && !path.includes(".files/");
  const { tests, leftOut } = testsBeside(paths.filter(isTestFile), files, []);
  for (const test of tests) {
    const args = settingsOfTest(files, test.stem ?? "").find((fields) => fields.args !== undefined)?.args;
    test.settings = {
      args: Array.isArray(args) ? args.map(String) : args === undefined ? undefined : wordsOf(args),
      exitStatus: 0,
      compare: comparisonOf(files, test.stem ?? "", validator.length > 0),
    };
  }
  const included = paths.flatMap((path): [string, string][] =>
    /^include\/[^/]+\/./.test(path) ? [[path.replace(/^include\/[^/]+\//, ""), path]] : [],
  );
  const contentOf = (named: [string, string][]): Files =>
    Object.fromEntries(named.map(([name, path]) => [name, files[path] ?? Buffer.of()]));

  const settings = settingsOf(problem, files);
  const groupFiles = paths.filter((path) => /^data\/.*\.yaml$/.test(path));
  const scored = groupFiles.filter((path) =>
    Object.keys(yamlAt(files, path)).some((key) => /scor|range|grader_flags/.test(key)),
  );
  const kept = new Set([
    "problem.yaml",
    ".timelimit",
    ...groupFiles,
    ...[...validator, ...included].map(([, path]) => path),
    ...tests.flatMap((test) => test.paths),
  ]);
  const isExample = (path: string): boolean =>
    /^submissions\/(accepted|wrong_answer|run_time_error|rejected)\//.test(path) && isSource(path);
  // A whole folder that has no use here is listed once.
  const unused = paths
    .filter((path) => !kept.has(path) && !isExample(path) && !path.includes(".files/"))
    .map((path) => (/^(data|submissions)\//.test(path) ? path : path.replace(/\/.*/, "/")));
  return {
    tests,
    settings,
    extras: {
      ...under("checker", contentOf(validator)),
      ...under("provided", contentOf(included)),
      ...under("submissions", examplesOf(files)),
    },
    placed: paths,
    notes: [
      validator.length > 0
        ? "Its own output validator judges every test."
        : "Outputs are compared as its default validator's flags say.",
      "As in Kattis, a program must end with the exit status 0.",
      ...(included.length > 0 ? ["What include/ holds is provided to every program."] : []),
      ...(settings.limits?.cpuSeconds
        ? []
        : ["It states no time limit, so a run gets 2 seconds, unless you set limits."]),
    ],
    leftOut: [
      ...leftOut,
      ...scored.map((path) => ({
        path,
        reason: "its scores are not kept, and every test has an equal share. Set them under rubric",
      })),
      ...[...new Set(unused)].map((path) => ({
        path,
        reason: "it is no complete test, and has no part in grading here",
      })),
    ],
  };
}
