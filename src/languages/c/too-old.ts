import { OldToolchain } from "../../model/errors.js";
import { tokensOf, withTree } from "../syntax.js";
import type { Compilation } from "./compile.js";
import { featuresOfC, featuresOfCpp } from "./novelties.js";

/** The year of the standard that the instructor asks for, if any. One from the last century counts as 0. */
function yearAskedFor(flags: string[]): number | undefined {
  const name = flags.findLast((flag) => flag.startsWith("-std=") || flag === "-ansi");
  const drafts: Record<string, number> = { "2a": 20, "2b": 23, "2x": 23, "2c": 26, "2y": 26 };
  const ending = name?.slice(-2) ?? "";
  return name === undefined ? undefined : (drafts[ending] ?? (/^[012]\d$/.test(ending) ? Number(ending) : 0));
}

/** Throws if a program uses something that this compiler lacks. `output` is from the newest standard that it knows. */
export async function rejectIfCompilerTooOld(
  output: string,
  { request: { project, flags }, toolchain }: Compilation,
  builds: (sample: string) => Promise<boolean>,
): Promise<void> {
  const errors = output.replace(/[‘’`]/g, "'");
  const unknown = /(?:unrecognized command.line option|invalid value '[^']*' in) '(-std=[^']+)'/.exec(errors)?.[1];
  if (unknown && flags.includes(unknown))
    throw new OldToolchain(
      `The assignment asks for ${unknown}, which ${toolchain.version} does not know. Install a newer compiler.`,
    );

  const isCpp = project.language === "cpp";
  const tokens: string[] = [];
  for (const { text } of project.sources) tokens.push(await withTree(isCpp ? "cpp" : "c", text, tokensOf));
  // The instructor may have asked for just this strictness.
  const year = yearAskedFor(flags) ?? (flags.some((flag) => flag.includes("pedantic")) ? 0 : Number.POSITIVE_INFINITY);
  if (isCpp && year >= 23 && tokens.some((each) => / import std (\. compat )?; /.test(each)))
    throw new OldToolchain("It uses import std, and modules are not built here. Include the headers in its place.");
  for (const feature of isCpp ? featuresOfCpp : featuresOfC) {
    const isUsed = (feature.error?.test(errors) ?? true) && tokens.some((each) => feature.tokens?.test(each) ?? true);
    if (isUsed && feature.standard <= year && !(await builds(feature.sample))) {
      const standard = `${isCpp ? "C++" : "C"}${feature.standard}`;
      throw new OldToolchain(
        `It uses ${feature.name} from ${standard}, which ${toolchain.version} lacks. Install a newer GCC or clang.`,
      );
    }
  }
}
