// Lists a suite's tests, by asking its frameworks.
import { posix } from "node:path";
import type { Settings } from "../../assignment/settings-schema.js";
import { type ListedTest, type Listing, suiteFingerprint } from "../../assignment/suite-listing.js";
import { textOfFile } from "../../files/text.js";
import { descriptorOf, isSource } from "../../languages/index.js";
import { BuildFailure } from "../../languages/launch.js";
import { withTree } from "../../languages/syntax.js";
import { testFrameworks } from "../../languages/test-frameworks.js";
import { type Library, Toolbox } from "../../languages/toolbox.js";
import { isHiddenName } from "../../model/case.js";
import { GraderFault, isMissing, Ungradable, UsageError } from "../../model/errors.js";
import { inParallel } from "../../model/in-parallel.js";
import type { SuiteFolder } from "../../model/start.js";
import type { RawFile } from "../../model/submission.js";
import { thisHost } from "../../sandbox/host.js";
import { Machine } from "../../sandbox/machine.js";
import { isHiddenPath } from "../import/found.js";
import { type Asking, askFramework, NotListed, type TestFile, type Told, whyNotListed } from "./ask.js";
import { askWithoutProgram } from "./without-program.js";

export interface SuiteToList extends Omit<SuiteFolder, "testFiles"> {
  testFiles: TestFile[];
  solution: RawFile[];
  starter: RawFile[];
  provided: RawFile[];
  libraries: Library[];
  settings: Settings;
}

/** All that the frameworks found, of which `listing` has the tests that run. */
export interface Listed {
  listing: Listing;
  found: (TestFile & Told & { id?: string })[];
  /** The files that the suite's own configuration leaves out. */
  unasked: { path: string; reason: string }[];
}

const maxId = 120;

/** The solution shows the tests as they are meant. The starter comes last, since it may lack what they are made from. */
async function toldOf(file: TestFile, { solution, starter }: SuiteToList, asking: Asking): Promise<Told[] | string> {
  const attempts = [
    ...(solution.length > 0 ? [() => askFramework(file, solution, asking)] : []),
    ...(file.framework === "command" ? [] : [() => askWithoutProgram(file, asking)]),
    ...(starter.length > 0 ? [() => askFramework(file, starter, asking)] : []),
  ];
  let first: Error | undefined;
  for (const attempt of attempts) {
    try {
      const told = await attempt();
      return typeof told === "string" ? told : [...told, ...(await unseenIn(file, asking.suite.files, told))];
    } catch (error) {
      const isOfProgram =
        isMissing(error) || [NotListed, BuildFailure, Ungradable].some((kind) => error instanceof kind);
      if (!isOfProgram)
        throw error instanceof GraderFault ? new UsageError(`The tests cannot be listed: ${error.message}`) : error;
      first ??= error as Error;
    }
  }
  const subject =
    file.framework === "command"
      ? "The command"
      : `${testFrameworks[file.framework].name} cannot list the tests of ${file.path}, which`;
  const advice =
    solution.length > 0
      ? "Mend that, or take the file out of the folder."
      : "If it needs the program, name yours with --solution.";
  throw new UsageError(
    `${subject} does not run${solution.length > 0 ? " with your solution" : " without a program"}. ${first ? `${whyNotListed(first).trim()} ` : ""}${advice}`,
  );
}

/** The tests that are written in a file and that its framework never sees, as behind an #if. */
async function unseenIn({ path }: TestFile, files: RawFile[], told: Told[]): Promise<Told[]> {
  const { grammar, suites } = descriptorOf(path);
  if (!grammar || !suites?.writtenTests) return [];
  const text = textOfFile(files.find((file) => file.path === path)?.bytes ?? Buffer.of());
  const seen = told.flatMap((test) => (test.in === path ? Number(test.at) : []));
  const unseen = (await withTree(grammar, text, suites.writtenTests)).filter(
    ([first, last]) => !seen.some((line) => first <= line && line <= last),
  );
  return unseen.map(([line]) => ({
    name: `${line}`,
    title: `${posix.basename(path)}:${line}`,
    skipped: "not compiled, as under an #if",
  }));
}

/** A name for people and for rubrics. A parameter is known by its number, so that none of its values is in it. */
function idOf({ path, framework, name, title }: TestFile & Told, stem: string): string {
  const method = name.replace(/^[^/]*\//, "").replace(/#([\d-]+)$/, "[$1]");
  if (framework === "junit4" || framework === "junit5") return method.replaceAll("$", ".");
  if (framework === "googletest") return name;
  const own = framework === "unittest" || framework === "pytest" ? method : title.replace(/[\p{Cc}*\s]+/gu, " ").trim();
  return (isSource(path) ? `${stem}.${own}` : own).slice(0, maxId);
}

function listingOf(found: Listed["found"], { files, expects, settings }: SuiteToList): Listing {
  const sources = files.flatMap(({ path, bytes }) => (isSource(path) ? textOfFile(bytes) : [])).join("\n");
  // Gradescope's runner can hide every test that has no mark of its own, and gives no points to one without.
  const usual = /JSONTestRunner\([^)]*?\bvisibility\s*=\s*["'](\w+)/.exec(sources)?.[1] ?? "visible";
  const unmarked = /gradescope_utils|GradedTest/.test(sources) ? 0 : 1;
  const running = found.filter(({ skipped }) => skipped === undefined);
  const hasPoints = running.some(({ points }) => points);
  const paths = [...new Set(running.map(({ path }) => path))];
  const stemOf = (path: string): string => posix.basename(path).replace(/(\.(test|spec))?\.\w+$/, "");
  const taken = new Set<string>();
  let hiddenSoFar = 0;
  const listed = (test: Listed["found"][number]): ListedTest => {
    const isShared = paths.filter((path) => stemOf(path) === stemOf(test.path)).length > 1;
    const stem = isShared
      ? posix.join(posix.dirname(test.path), stemOf(test.path)).replaceAll("/", ".")
      : stemOf(test.path);
    const plain = idOf(test, stem);
    const hidden =
      (test.visibility ?? usual).toLowerCase() !== "visible" ||
      isHiddenName(plain) ||
      isHiddenPath(test.path) ||
      /\[hidden\]/i.test(test.tags ?? "");
    const wanted = hidden ? `hidden-${++hiddenSoFar}` : plain;
    test.id = wanted;
    for (let count = 2; taken.has(test.id); count++) test.id = `${wanted}-${count}`;
    taken.add(test.id);
    const points = hasPoints ? (test.points ?? unmarked) : undefined;
    return {
      id: test.id,
      name: test.name,
      title: test.title.replace(/\s+/g, " ").slice(0, 200),
      points,
      hidden: hidden || undefined,
      in: test.in,
      at: test.at,
    };
  };
  return {
    format: 1,
    fingerprint: suiteFingerprint(files, settings.suiteCommand),
    expects,
    files: paths.map((path) => {
      const own = running.filter((test) => test.path === path);
      return { path, framework: own[0]?.framework ?? "command", tests: own.map(listed) };
    }),
  };
}

export async function listSuite(request: SuiteToList): Promise<Listed> {
  const { files, expects, testFiles, provided, settings } = request;
  const toolbox = new Toolbox(await Machine.open(thisHost, "auto", []), request.libraries);
  try {
    const suite = { files, expects, testFiles: testFiles.map(({ path }) => path) };
    // Every build must be over before the machine is closed.
    const answers = await inParallel(testFiles, 2, (file) =>
      toldOf(file, request, { toolbox, suite, provided, settings }).then(
        (told) => ({ file, told }),
        (error: Error) => error,
      ),
    );
    const all = answers.map((answer) => {
      if (answer instanceof Error) throw answer;
      return answer;
    });
    const found = all.flatMap(({ file, told }) =>
      typeof told === "string" ? [] : told.map((test) => ({ ...file, ...test })),
    );
    const unasked = all.flatMap(({ file, told }) =>
      typeof told === "string" ? { path: file.path, reason: told } : [],
    );
    return { listing: listingOf(found, request), found, unasked };
  } finally {
    await toolbox.close();
  }
}
