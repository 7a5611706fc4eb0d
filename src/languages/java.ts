import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, posix } from "node:path";
import { GraderFault, Ungradable } from "../model/errors.js";
import type { Project } from "../model/submission.js";
import type { Problem } from "../model/transcript.js";
import { findPrograms, type Host } from "../run/host.js";
import { BuildFailure } from "../run/launch.js";
import type { Toolchain } from "../run/machine.js";
import { makeReadable } from "../run/scratch.js";
import { ask } from "./installation.js";
import { type Compiled, JavaCompiler, leanJvm } from "./java-compiler.js";
import { dataOf, type Language, mentions } from "./language.js";
import { buildErrorInPlainWords, crashInPlainWords } from "./plain-words.js";

/** These reach state that a new class loader does not renew. */
const needsFreshProcess =
  /\bThread\b(?!\.sleep)|\b(Timer|Executors?|CompletableFuture|ForkJoin\w*|parallel\w*|Runtime|ProcessBuilder|setDefault|setProperty|clearProperty|getProperties|setSecurityManager|reflect|ClassLoader|getClassLoader|getResource\w*|Logger|awt|swing|deleteOnExit)\b/;
/** These go round System.in, or ask whether input is ready, which at a keyboard it never is. */
const readsDescriptor = /FileDescriptor|\/dev\/stdin|\.(ready|available)\(\)/;
const needsScreen = /System\.console\(\)\s*[.;]|JOptionPane\.showInput/;
const oldestVersion = 11;

async function* find(host: Host): AsyncIterable<Toolchain> {
  const suffix = host.platform === "win32" ? ".exe" : "";
  const hasRelease = (home: string): boolean => existsSync(join(home, "release"));
  const homes = findPrograms("javac", host).map((javac) => dirname(dirname(realpathSync(javac))));
  for (const guess of new Set([...homes, ...(host.env.JAVA_HOME ? [host.env.JAVA_HOME] : [])])) {
    // Where javac is only a stub, as on macOS, Java itself knows where it lives.
    const settings = hasRelease(guess)
      ? ""
      : await ask(host, findPrograms("java", host)[0] ?? "java", ["-XshowSettings:properties", "-version"]);
    const home = /java\.home = (.+)/.exec(settings ?? "")?.[1] ?? guess;
    if (!hasRelease(home) || !existsSync(join(home, "bin", `javac${suffix}`))) continue;
    const version = /JAVA_VERSION="(.+?)"/.exec(readFileSync(join(home, "release"), "utf8"))?.[1] ?? "";
    if (!(Number.parseInt(version, 10) >= oldestVersion)) continue;
    const program = realpathSync(join(home, "bin", `java${suffix}`));
    yield { program, version: `Java ${version}`, paths: [dirname(dirname(program))] };
  }
}

function classFiles({ classes }: Compiled): Record<string, Buffer> {
  return Object.fromEntries(classes.map(({ name, bytes }) => [`${name.replaceAll(".", "/")}.class`, bytes]));
}

function failureOf({ errors }: Compiled, project: Project): BuildFailure {
  const placed = errors.map((error) => ({ ...error, file: project.originalPaths[error.file] ?? error.file }));
  const words = placed.slice(0, 20).map(({ file, line, message }) => `${file}:${line}: error: ${message}`);
  const { file, line, message } = placed[0] ?? { message: "no main method was found" };
  return new BuildFailure(words.join("\n") || message, { message: buildErrorInPlainWords(message), file, line });
}

function mainClassOf(compiled: Compiled, project: Project): string {
  const mains = compiled.classes.filter((type) => type.hasMain).map((type) => type.name);
  const likeliest = posix.basename(project.entry, ".java");
  const main = mains.length === 1 ? mains[0] : mains.find((name) => name.split(".").at(-1) === likeliest);
  if (main) return main;
  if (mains.length > 1) throw new Ungradable(`More than one class has a main method: ${mains.join(", ")}.`);
  throw failureOf(compiled, project);
}

function explain(stderr: string, project: Project): Problem {
  const trace = stderr.slice(Math.max(0, stderr.lastIndexOf('Exception in thread "main" ')));
  const error = /^Exception in thread "main" (?:[a-z]\w*\.)*(.*)/.exec(trace)?.[1] ?? "an unknown error";
  for (const [, name, line] of trace.matchAll(/^\s+at (?!java\.|jdk\.|gridgrade\.).*\((.+\.java):(\d+)\)/gm)) {
    const path = project.sources.find((source) => posix.basename(source.path) === name)?.path;
    if (path)
      return { message: crashInPlainWords(error), file: project.originalPaths[path] ?? path, line: Number(line) };
  }
  return { message: crashInPlainWords(error) };
}

export const java: Language = {
  find,
  install: `a JDK, version ${oldestVersion} or later, from adoptium.net or with your package manager (default-jdk)`,
  builder(toolchain, machine) {
    const compiler = new JavaCompiler(toolchain, machine);
    const launcherClasses = join(machine.scratch.tools, "java");
    const buildLauncher = async (): Promise<void> => {
      const text = readFileSync(join(machine.scratch.tools, "Launcher.java"), "utf8");
      const compiled = await compiler.compile([{ path: "Launcher.java", text }], []);
      if (compiled.errors[0])
        throw new GraderFault(`our Java launcher does not compile: ${compiled.errors[0].message}`);
      mkdirSync(join(launcherClasses, "gridgrade"), { recursive: true });
      for (const [path, bytes] of Object.entries(classFiles(compiled)))
        writeFileSync(join(launcherClasses, path), bytes);
      makeReadable(launcherClasses);
    };
    let launcher: Promise<void> | undefined;
    return {
      async build({ project, workspace, flags, limits }) {
        if (
          project.sources.some(({ text }) =>
            needsScreen.test(text.replace(/"(\\.|[^"\\\n])*"|\/\/.*|\/\*[\s\S]*?\*\//g, "")),
          )
        ) {
          throw new Ungradable("It reads through System.console() or a dialog box, which works only at a real screen.");
        }
        launcher ??= buildLauncher();
        await launcher;
        const compiled = await compiler.compile(project.sources, flags);
        const main = mainClassOf(compiled, project);
        const code = workspace.folder("code");
        workspace.write(code, classFiles(compiled));
        const jvm = [
          ...[
            toolchain.program,
            ...leanJvm,
            `-Xmx${Math.ceil(limits.memoryMb)}m`,
            "-Xss16m",
            "-XX:-OmitStackTraceInFastThrow",
          ],
          ...["-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US", "-Djava.awt.headless=true"],
          ...flags.filter((flag) => flag === "--enable-preview"),
        ];
        const start = ["gridgrade.Launcher", code, main];
        const warmCommand = [...jvm, "-XX:TieredStopAtLevel=1", "-cp", launcherClasses, ...start];
        return {
          toolchain,
          code,
          files: dataOf(project),
          paced: !mentions(project, readsDescriptor),
          command: [...jvm, "-cp", launcherClasses + delimiter + code, ...start],
          ...(!mentions(project, needsFreshProcess) && { warmCommand }),
          overhead: { cpuSeconds: 0.2, memoryMb: 512 },
          explain: async ({ stderr }) => explain(stderr, project),
        };
      },
      close: () => compiler.close(),
    };
  },
};
