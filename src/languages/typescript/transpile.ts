import { Ungradable } from "../../model/errors.js";
import { allSources, type Project, type ProjectSource } from "../../model/project.js";
import type { Transpiled } from "../javascript/build.js";
import { BuildFailure } from "../launch.js";
import { buildProblem } from "../plain-words.js";

/** The transpiler writes a file's place into it, for import.meta. That is known only in a run, so it gets a stand-in. */
const standInFolder = "/gridgrade-folder";
const standInFile = `${standInFolder}/file.ts`;
const placesInARun = {
  [`file://${standInFile}`]: 'module.require("node:url").pathToFileURL(module.filename).href',
  [standInFile]: "module.filename",
  [standInFolder]: "module.path",
};
/** How the transpiler reports an error: as the module's whole text. */
const errorPrefix = "exports.__JITI_ERROR__ = ";
const prelude = [
  '"use strict";',
  // What the transpiler turns a dynamic import into.
  "const jitiImport = async (name) => module.require(name);",
  // It calls this for every decorator, and what it falls back on spoils a decorated method.
  "globalThis.Reflect.metadata ??= () => () => {};",
].join("");

function failureOf(report: string, { handedInAs: file }: ProjectSource): Error {
  const { line, message }: { line: number; message: string } = JSON.parse(report);
  const words = message.replace(/^.*?file\.ts: /, "").split("\n")[0] ?? "";
  // The transpiler also refuses a few things that TypeScript allows, such as a variable exported from a namespace.
  if (/not supported/i.test(words)) return new Ungradable(`${file} uses TypeScript that cannot be run here: ${words}`);
  return new BuildFailure(`${file}:${line}: ${words}`, { ...buildProblem(words), file, line });
}

/**
 * Node 20 cannot run TypeScript, so each file's text is replaced by CommonJS under the same name, with every line
 * where it was. The launcher then loads such files as it loads JavaScript.
 */
export async function transpile(project: Project): Promise<Transpiled> {
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url, { fsCache: false, interopDefault: true });
  const files = new Map<string, string>();
  for (const source of allSources(project).filter(({ language }) => language === "typescript")) {
    const text = String(project.files.get(source.path)).replace(/^#!/, "//");
    let code = jiti.transform({ source: text, filename: standInFile, ts: true, retainLines: true });
    if (code.startsWith(errorPrefix)) {
      const failure = failureOf(code.slice(errorPrefix.length), source);
      if (source.eager) throw failure;
      code = `throw new SyntaxError(${JSON.stringify(failure.message)});`;
    }
    for (const [standIn, place] of Object.entries(placesInARun)) code = code.replaceAll(JSON.stringify(standIn), place);
    // Inside a function, the entry may await at its top level.
    files.set(source.path, source === project.entry ? `${prelude}(async () => {${code}\n})();` : prelude + code);
  }
  const aliases = (await import("./aliases.js")).aliasesOf(project);
  return { files, env: { GRIDGRADE_ALIASES: JSON.stringify(aliases) } };
}
