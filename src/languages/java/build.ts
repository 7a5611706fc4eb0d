import { readFileSync } from "node:fs";
import { delimiter, join, posix } from "node:path";
import { foldersAbove } from "../../files/paths.js";
import { isFolder, namesIn, readTree } from "../../files/read.js";
import { writeFiles } from "../../files/write.js";
import { GraderFault } from "../../model/errors.js";
import { allSources, hasTrait, type Project, placeIn, type Source } from "../../model/project.js";
import type { SourceFile } from "../../model/submission.js";
import type { Problem } from "../../model/transcript.js";
import type { Machine } from "../../sandbox/machine.js";
import { makeReadable } from "../../sandbox/scratch.js";
import type { Toolchain } from "../../sandbox/toolchain.js";
import type { Builder, BuildRequest } from "../language.js";
import { BuildFailure, type Place, type Server } from "../launch.js";
import { rejectIfTooOld } from "../novelties.js";
import { buildProblem, crashProblem } from "../plain-words.js";
import { type Compiled, JavaCompiler, leanJvm } from "./compiler.js";
import { withFairPlay } from "./fair-play.js";
import { junitFor } from "./junit.js";
import { noveltiesIn } from "./novelties.js";
import { buildPlainly, isModuleInfo, jarsOf } from "./plain-build.js";
import { maySkipSleeps, sleepingThroughLauncher } from "./sleeps.js";

function classFiles({ classes }: Compiled): Map<string, Buffer> {
  return new Map(classes.map(({ name, bytes }) => [`${name.replaceAll(".", "/")}.class`, bytes]));
}

/** The compiled classes have the last word on where main is, since the parser may not know the newest syntax. */
async function mainClassOf({ entry }: Project, toolchain: Toolchain, compiled?: Compiled): Promise<string> {
  const { namespace, mainClass } = entry.outline;
  const declared = mainClass && (namespace ? `${namespace}.${mainClass}` : mainClass);
  const found = compiled?.classes.filter(({ hasMain }) => hasMain).map(({ name }) => name);
  const main = !found || found.includes(declared ?? "") ? declared : found.length === 1 ? found[0] : undefined;
  if (main) return main;
  const failure = { toolchain, error: "", grammar: "java", sources: [entry] };
  await rejectIfTooOld(noveltiesIn(failure), failure);
  throw new BuildFailure("no main method was found", buildProblem("no main method was found"));
}

/** The named classes that were compiled from some sources, in their order. */
function classesOf(sources: Source[], classFiles: Iterable<string>): string[] {
  const names = [...classFiles].map((path) => path.replace(/\.class$/, "").replaceAll("/", "."));
  const own = sources.flatMap(({ outline: { defines, namespace }, stem }) =>
    [...defines, stem].map((type) => (namespace ? `${namespace}.${type}` : type)),
  );
  return [...new Set(own.flatMap((type) => names.filter((name) => name.split("$")[0] === type && !/\$\d/.test(name))))];
}

/** A suite runs as build tools run it. Elsewhere only the instructor's assertions count, as `java` alone skips a student's. */
function assertionFlags(project: Project, classFiles: Iterable<string>): string[] {
  if (project.isSolution || project.suiteRoot) return ["-ea"];
  const asserting = project.sources.filter(({ isGiven, text }) => isGiven && /\bassert\b/.test(text));
  return classesOf(asserting, classFiles).map((name) => `-ea:${name}`);
}

function explain(stderr: string, project: Project): Problem {
  const trace = stderr.slice(Math.max(0, stderr.lastIndexOf('Exception in thread "main" ')));
  const problem = crashProblem(
    /^Exception in thread "main" (?:[a-z]\w*\.)*(.*)/.exec(trace)?.[1] ?? "an unknown error",
  );
  for (const [, method = "", name, line] of trace.matchAll(
    /^\s+at (?!java\.|jdk\.|gridgrade\.|org\.junit\.)(.*)\((.+\.java):(\d+)\)/gm,
  )) {
    const source = allSources(project).find(
      ({ path, outline }) => posix.basename(path) === name && method.startsWith(outline.namespace ?? ""),
    );
    if (source) return { ...problem, ...placeIn(project, source.path, Number(line)) };
  }
  return problem;
}

/** A library is a jar, or a folder of jars or classes. */
function classPathOf(library: string): string[] {
  const jars = isFolder(library) ? namesIn(library).filter((name) => name.endsWith(".jar")) : [];
  return [library, ...jars.map((name) => join(library, name))];
}

function classPathFlags(paths: string[]): string[] {
  return paths.length > 0 ? ["-cp", paths.join(delimiter)] : [];
}

/** Where IDEs and build tools look for what a program loads with getResource. */
function resourceFolders({ entry, files }: Project): string[] {
  const marked = [...files.keys()].flatMap(foldersAbove).filter((folder) => /(^|\/)res(ources)?$/.test(folder));
  return [...new Set([...marked, ...foldersAbove(entry.path)])];
}

export function builder(toolchain: Toolchain, machine: Machine): Builder {
  const compiler = new JavaCompiler(toolchain, machine);
  const launcherClasses = join(machine.scratch.tools, "java", "classes");
  const ownClasses = new Map<string, Promise<void>>();

  /** Compiles one of the classes in runtime/, once, with the helpers that it needs. */
  const buildOurs = (name: string, helpers: string[] = [], jars: string[] = []): Promise<void> => {
    const build = async (): Promise<void> => {
      const sources = [name, ...helpers].map((each) => ({
        path: `${each}.java`,
        text: readFileSync(join(machine.scratch.tools, "java", `${each}.java`), "utf8"),
      }));
      const compiled = await compiler.compile(sources, classPathFlags(jars));
      if (compiled.errors[0]) throw new GraderFault(`our Java ${name} does not compile: ${compiled.errors[0].message}`);
      writeFiles(launcherClasses, Object.fromEntries(classFiles(compiled)));
      makeReadable(launcherClasses);
    };
    const built = ownClasses.get(name) ?? build();
    ownClasses.set(name, built);
    return built;
  };

  /** The shortcut: the shared compiler, on every source, or else on those that the program is seen to use. */
  const buildQuickly = async (
    { project, flags, purpose }: BuildRequest,
    jars: string[],
    edit = async (source: SourceFile): Promise<SourceFile> => source,
  ): Promise<Compiled | undefined> => {
    let errors: Compiled["errors"] = [];
    const all = allSources(project).filter(({ path }) => !isModuleInfo(path));
    for (const sources of all.length > project.sources.length ? [all, project.sources] : [project.sources]) {
      const edited = await Promise.all(sources.map(edit));
      const compiled = await compiler.compile(edited, [...flags, ...classPathFlags(jars)]).catch(() => undefined);
      if (compiled?.errors.length === 0) return compiled;
      errors = compiled?.errors ?? [];
    }
    // Starting javac for each of dozens of repairs would take a minute.
    const [error] = purpose === "repair" && jarsOf(project, ".").length === 0 ? errors : [];
    if (error)
      throw new BuildFailure(error.message, {
        ...buildProblem(error.message),
        ...placeIn(project, error.file, error.line),
      });
    return undefined;
  };

  return {
    async build(request) {
      const { project, flags, limits, libraries } = request;
      await buildOurs("Launcher");
      const jars = libraries.flatMap(classPathOf);
      const junit = project.framework && junitFor(project.framework, jars, machine.scratch.tools);
      const testJars = junit?.jars ?? [];
      if (junit) await buildOurs(junit.runner, ["TestReports", "Equality"], testJars);
      const sleepless = maySkipSleeps(request)
        ? await buildQuickly({ ...request, purpose: undefined }, [launcherClasses], sleepingThroughLauncher)
        : undefined;
      const fair = junit && (await withFairPlay(project));
      const edited = fair ? { ...request, project: fair } : request;
      const ours = fair ? [launcherClasses] : [];
      const compiled = sleepless ?? (await buildQuickly(edited, [...testJars, ...ours]));
      if (!compiled && request.purpose === "trial") throw new BuildFailure("", { message: "It does not build." });
      const plainly = (): Promise<string> =>
        buildPlainly(edited, toolchain, [...testJars, ...ours, ...jars]).catch((error: unknown) => {
          // The compiler quotes the lines that it refuses, and those must be the student's own.
          if (fair) return buildPlainly(request, toolchain, [...testJars, ...jars]);
          throw error;
        });
      const classes = compiled ? classFiles(compiled) : new Map(Object.entries(readTree(await plainly())));
      if (project.calls) await buildOurs("Calls", ["Values"], [launcherClasses]);
      const ownMain = async (): Promise<string> =>
        project.calls
          ? `calls:${classesOf(project.sources, classes.keys()).join()}`
          : mainClassOf(project, toolchain, compiled);
      const main = junit ? `gridgrade.${junit.runner}` : await ownMain();
      const start = [
        "gridgrade.Launcher",
        main,
        ...(junit ? [project.entry.outline.namespace ?? "", ...classesOf([project.entry], classes.keys())] : []),
      ];
      const jvm = ({ temp }: Place): string[] => [
        ...[toolchain.program, ...leanJvm, `-Xmx${Math.ceil(limits.memoryMb)}m`, "-Xss64m"],
        ...["-XX:-OmitStackTraceInFastThrow", "-Dfile.encoding=UTF-8", "-Djava.awt.headless=true"],
        ...assertionFlags(project, classes.keys()),
        ...["-Duser.language=en", "-Duser.country=US", ...flags.filter((flag) => flag === "--enable-preview")],
        // Java does not look at TMPDIR, and not every sandbox has a /tmp.
        `-Djava.io.tmpdir=${temp}`,
      ];
      const classPath = ({ home, built }: Place): string[] => [
        // JUnit goes first, so that no class of the student's can take the place of one of its own.
        ...[launcherClasses, ...testJars, built, ...jars, ...jarsOf(project, home)],
        ...resourceFolders(project).map((folder) => join(home, folder)),
      ];
      const server: Server = {
        command: (place) => [...jvm(place), "-XX:TieredStopAtLevel=1", "-cp", launcherClasses, "gridgrade.Launcher"],
        order: ({ built }) => [built, main],
        reusesRuntime: true,
      };
      return {
        toolchain,
        command: (place) => [...jvm(place), "-cp", classPath(place).join(delimiter), ...start],
        // A library would keep its state, and its hold on System.in, from one run to the next.
        server:
          compiled && !junit && !hasTrait(project, "needs-fresh-process") && !hasTrait(project, "bypasses-launcher")
            ? server
            : undefined,
        files: project.files,
        built: classes,
        readable: libraries,
        skipsSleeps: sleepless !== undefined,
        paced: !hasTrait(project, "bypasses-launcher"),
        pacesWords: true,
        overhead: { cpuSeconds: junit ? 2 : 0.2, memoryMb: 512 },
        explain: async ({ stderr }) => explain(stderr, project),
      };
    },
    prepare: () => buildOurs("Launcher"),
    close: () => compiler.close(),
  };
}
