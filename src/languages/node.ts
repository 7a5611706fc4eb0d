import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Project } from "../model/submission.js";
import type { Problem } from "../model/transcript.js";
import { runBuildStep } from "../run/build-step.js";
import { findPrograms, type Host } from "../run/host.js";
import { BuildFailure } from "../run/launch.js";
import type { Toolchain } from "../run/machine.js";
import { ask, partsOf } from "./installation.js";
import { dataOf, type Language, mentions, sourcesOf } from "./language.js";
import { buildErrorInPlainWords, crashInPlainWords } from "./plain-words.js";

async function* find(host: Host): AsyncIterable<Toolchain> {
  for (const program of new Set([process.execPath, ...findPrograms("node", host)].map((path) => realpathSync(path)))) {
    const version =
      program === realpathSync(process.execPath) ? process.version : await ask(host, program, ["--version"]);
    if (version)
      yield { program, version: `Node.js ${version.trim()}`, paths: [program, ...partsOf(dirname(dirname(program)))] };
  }
}

function asJavaScript(path: string): string {
  return path.replace(/\.[cm]?ts$/, ".js");
}

/** Node 20 cannot run TypeScript. Stripping the types only parses the text, and keeps each line where it was. */
async function transpile(project: Project): Promise<Record<string, string>> {
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url, { fsCache: false, interopDefault: false });
  const files: Record<string, string> = {};
  for (const { path, text } of project.sources) {
    const source = text.replace(/^#!.*/, "");
    const output = jiti.transform({ source, filename: path, ts: true, retainLines: true });
    const error = /^exports\.__JITI_ERROR__ = (.*)$/s.exec(output)?.[1];
    if (error) {
      const { line, message }: { line: number; message: string } = JSON.parse(error);
      const file = project.originalPaths[path];
      const words = message.replace(/^.*?\.[cm]?ts: /, "").split("\n")[0] ?? "";
      throw new BuildFailure(`${file}:${line}: ${words}`, { message: buildErrorInPlainWords(words), file, line });
    }
    const code = output.replace(/(require\(["']\..*?)\.[cm]?ts(["']\))/g, "$1.js$2");
    files[asJavaScript(path)] = path === project.entry ? `(async () => {${code}\n})();` : code;
  }
  return files;
}

function explain(stderr: string, project: Project, inPlainWords: (original: string) => string): Problem {
  const message = inPlainWords(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? "an uncaught exception");
  for (const [, file = "", line] of decodeURI(stderr.replace(/%(?![0-7]\w)/g, "%25")).matchAll(
    /([^\n]*\.[cm]?js):(\d+)/g,
  )) {
    const own = project.sources.find(({ path }) => file.replaceAll("\\", "/").endsWith(`/${asJavaScript(path)}`));
    if (own) return { message, file: project.originalPaths[own.path], line: Number(line) };
  }
  return { message };
}

export const node: Language = {
  find,
  install: "Node.js in a place that every user can read, such as /usr/local",
  builder: (toolchain, { scratch }) => ({
    async build({ project, workspace, limits }) {
      const isTypeScript = project.language === "typescript";
      const isModule = !isTypeScript && mentions(project, /^\s*(import\s*[\w{*"']|export\s)/m);
      const files = {
        ...(isTypeScript ? await transpile(project) : sourcesOf(project)),
        "package.json": JSON.stringify({ type: isModule ? "module" : "commonjs" }),
      };
      const entry = `./${asJavaScript(project.entry)}`;
      const code = workspace.folder("code");
      workspace.write(code, files);
      const syntax = await runBuildStep(workspace, [toolchain.program, "--check", entry], { toolchain, folder: code });
      if (syntax.failed) {
        const words = syntax.output.replaceAll(`${code}/`, "").split(/\n\s+at /)[0] ?? "";
        throw new BuildFailure(words.trim(), explain(syntax.output, project, buildErrorInPlainWords));
      }
      const heap = `--max-old-space-size=${Math.ceil(limits.memoryMb)}`;
      return {
        // The sources run from the working directory, since programs look for their data beside __dirname.
        toolchain,
        code,
        paced: true,
        files: { ...dataOf(project), ...files },
        command: [toolchain.program, heap, "--require", join(scratch.tools, "launch.cjs"), entry],
        overhead: { cpuSeconds: 0.1, memoryMb: 384 },
        explain: async ({ stderr, signal }) =>
          signal ? { message: crashInPlainWords(signal) } : explain(stderr, project, crashInPlainWords),
      };
    },
  }),
};
