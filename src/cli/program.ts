import { Argument, Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { followUpStates } from "../model/follow-up.js";
import { packageRoot } from "../model/installation.js";

const ciFormats = ["junit", "markdown", "gradescope", "classroom50", "classroom50-release", "github-annotations"];
const gradebookFormats = ["canvas", "moodle", "canvas-feedback", "moodle-feedback"];
const assignment = ["<assignment>", "grid-exam, daisies, grid-scan, or an assignment folder"] as const;

const helpGroups: Record<string, string[]> = {
  "Make an assignment:": ["init", "generate", "verify", "suggest", "run", "pack"],
  "Grade:": ["grade", "check", "replay", "review", "export", "similarity"],
  "Run a course:": ["term", "deal", "follow-up", "canvas"],
  "This machine:": ["doctor", "worker"],
};

function numberFrom(least: number, whole: boolean, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(
      `It should be a ${whole ? "whole " : ""}number from ${least}${most < 1e9 ? ` to ${most}` : " up"}.`,
    );
  };
}

function time(text: string): string {
  if (Number.isNaN(Date.parse(text)))
    throw new InvalidArgumentError("It should be a time such as 2027-02-03T18:04-07:00.");
  // The late policy reads only this form, and may have a zone for it.
  const isIso = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)? ?(Z|[+-]\d\d:\d\d)?$/.test(text);
  return isIso ? text : new Date(text).toISOString();
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const seed = (): Option => new Option("--seed <n>", "picks the random tests").argParser(numberFrom(0, true)).default(1);
const jobs = (): Option =>
  new Option("--jobs <n>", "submissions to grade at once (default: cores + 1)").argParser(numberFrom(1, true, 200));
const sandbox = (): Option =>
  new Option("--sandbox <mode>", "how programs are confined; auto never runs a class unconfined")
    .choices(["auto", "require", "user", "none"])
    .default("auto");
const starter = (): Option =>
  new Option("--starter <path>", "a file or folder of code that makes no pair similar; repeat it for more").argParser(
    collect,
  );
const marker = (): Option => new Option("--marker <name>", "your name; what you decide goes into decisions-NAME.jsonl");
const timeBudget = (): Option =>
  new Option("--time-budget <seconds>", "stop after this long, with partial results").argParser(numberFrom(0, false));

function withGradingOptions(command: Command): Command {
  return command
    .addOption(seed())
    .addOption(jobs())
    .addOption(sandbox())
    .option("--json", "print the results as JSON, and nothing else")
    .option("--cold", "start a new sandbox and process for every run, and skip no sleeps")
    .option("--no-cache", "run everything again");
}

/** Loads a command only when it is called, which keeps the others, and --help, quick. */
function lazily<Arguments extends unknown[]>(load: () => Promise<{ default(...args: Arguments): Promise<number> }>) {
  return async (...args: Arguments): Promise<void> => {
    process.exitCode = await (await load()).default(...args);
  };
}

export function commandLine(): Command {
  const program = new Command("gridgrade")
    .description("Grades students' programs against your solution, and tells each student what to fix.")
    .version(manifest.version)
    .configureOutput({
      outputError: (text, write) =>
        write(
          `${text
            .trim()
            .replace("\n", " ")
            .replace(/(?<![.)])$/, ".")} Add --help to see what it takes.\n`,
        ),
    })
    .addHelpText("after", `\nNew here? Start with docs/tutorial.md, in ${packageRoot}`)
    .exitOverride();
  const command = (name: string, summary: string): Command =>
    program
      .command(name)
      .description(summary)
      .helpGroup(Object.keys(helpGroups).find((heading) => helpGroups[heading]?.includes(name)) ?? "");

  withGradingOptions(command("grade", "grade a class"))
    .argument(...assignment)
    .argument("<class>", "a folder or zip of submissions, or an LMS download")
    .option("--out <dir>", "where results go (default: reports/<assignment>)")
    .option("--only <id>", "regrade one student and keep the rest")
    .option(
      "--give-up <file>",
      "go on without what overrides.csv or a file of decisions has lost; repeat it for each",
      collect,
    )
    .option("--queue <url>", "send the work to workers through Redis")
    .addOption(starter())
    .action(lazily(() => import("./commands/grade.js")));

  withGradingOptions(command("check", "grade one program and explain it"))
    .argument(...assignment)
    .argument("[path]", "its folder, zip or source file", ".")
    .option("--out <dir>", "also write results and reports there")
    .option("--min-score <n>", "succeed from this score, not only at full marks", numberFrom(0, false))
    .option("--watch", "grade again on each save")
    .addOption(
      new Option("--format <format>", "print this in place of the report").choices(ciFormats).conflicts("json"),
    )
    .addOption(timeBudget())
    .option("--submitted-at <time>", "when it was handed in, for the late policy", time)
    .addOption(
      new Option("--gradescope-metadata <file>", "whose it is, when it was handed in and when it was due").conflicts(
        "submittedAt",
      ),
    )
    .action(lazily(() => import("./commands/check.js")));

  command("review", "finish grading in the browser: decide, comment, mark and export")
    .argument("<folder>", "where grade wrote its results")
    .option("--port <n>", "listen on this port (default: any free one)", numberFrom(0, true, 65535))
    .option("--no-open", "only print the address, and start no browser")
    .addOption(marker())
    .action(lazily(() => import("./commands/review.js")));

  command("deal", "share a class out among markers")
    .argument("<folder>", "where grade wrote its results")
    .argument("<markers...>", "their names")
    .addOption(
      new Option("--by <what>", "what each marker gets").choices(["student", "section", "item"]).default("student"),
    )
    .option("--roster <file>", "with --by section: a gradebook or roster that has a column Section")
    .action(lazily(() => import("./commands/deal.js")));

  command("follow-up", "list, note and answer regrade requests and similar pairs")
    .argument("<folder>", "where grade wrote its results")
    .addOption(new Option("--regrade <id>", "note this student's request").conflicts(["pair", "answer"]))
    .addOption(new Option("--pair <ids...>", "note two students to look into").conflicts("answer"))
    .option("--answer <id>", "answer the follow-up with this id")
    .addOption(
      new Option("--state <state>", "its new state; alone, list only those that have it").choices(followUpStates),
    )
    .option("--note <text>", "the note, or the answer; a student reads only the answer to their regrade request")
    .addOption(marker())
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .option("--json", "print JSON")
    .action(lazily(() => import("./commands/follow-up.js")));

  command("term", "total a course: spend slip days, and write the term's page and gradebook")
    .argument("[course.yaml]", "the course file, or its folder", "course.yaml")
    .option("--grade", "first grade each assignment that names its class")
    .option("--out <dir>", "where the term's files go (default: reports/term beside the course file)")
    .addOption(new Option("--csv", "print the totals as CSV, and nothing else").conflicts("json"))
    .option("--json", "print the totals as JSON, and nothing else")
    .addOption(jobs())
    .addOption(sandbox())
    .action(lazily(() => import("./commands/term.js")));

  const canvas = command("canvas", "fetch a class from Canvas, or send its grades there; the token is in CANVAS_TOKEN");
  const address = ["<url>", "the assignment's address, as your browser shows it"] as const;
  canvas
    .command("pull")
    .description("fetch every attempt, with its time and the student's own due date")
    .argument(...address)
    .requiredOption("--out <dir>", "where the download goes")
    .action(lazily(() => import("./commands/canvas-pull.js")));
  canvas
    .command("push")
    .description("show the scores and feedback that would be written")
    .argument(...address)
    .argument("<results>", "where grade wrote its results")
    .option("--yes", "write them")
    .option(
      "--overwrite <id>",
      "also replace this student's grade, though it was set in Canvas; repeat it for more",
      collect,
    )
    .action(lazily(() => import("./commands/canvas-push.js")));

  command("replay", "run one test from a report again")
    .argument(...assignment)
    .argument("<path>", "the program's folder, zip or source file")
    .argument("<case>", "the test, as the report names it")
    .addOption(sandbox())
    .action(lazily(() => import("./commands/replay.js")));

  command("run", "try the assignment's solution at the keyboard")
    .argument(...assignment)
    .action(lazily(() => import("./commands/run.js")));

  command("export", "fill in a gradebook, or write feedback or a CI format")
    .addArgument(new Argument("<format>", "what to write").choices([...gradebookFormats, ...ciFormats]))
    .argument("<results>", "the folder that grade wrote, or its results.json")
    .option("--out <file>", "write there, not to standard output")
    .option("--into <file>", "the downloaded gradebook to fill in")
    .option("--column <name>", "the gradebook's column for the scores")
    .option("--only <id>", "only this student")
    .option("--path <dir>", "where the program lies, for annotations and replay commands", ".")
    .action(lazily(() => import("./commands/export.js")));

  command("similarity", "list the most alike pairs of a class, running nothing")
    .argument("<class>", "a folder or zip of submissions, or an LMS download")
    .addOption(starter())
    .option("--all", "score every pair, not only those that stand out")
    .option("--json", "print the pairs as JSON, and nothing else")
    .action(lazily(() => import("./commands/similarity.js")));

  command("init", "make an assignment from your solution, your tests or both")
    .argument("<folder>", "the new assignment's folder")
    .option("--from-tests <dir>", "import existing tests, in any of the forms that docs/importing.md lists")
    .option("--provide <file>", "code that students are given; repeat it for each file", collect)
    .option(
      "--solution <path>",
      "your own solution, a file or a folder; without --from-tests, the tests are made from it",
      collect,
    )
    .option(
      "--example <text>",
      "with --solution alone: a call, what is typed (\\n ends a line), or a file; repeat it for more",
      collect,
    )
    .option("--starter <path>", "the code that students start from, which must earn nothing by being forgiven", collect)
    .addOption(
      new Option("--input-as <how>", "type each test's input, or its file's name").choices(["stdin", "file-name"]),
    )
    .option(
      "--command <line>",
      "with --from-tests: what runs a suite of another framework, and writes JUnit XML or TAP",
    )
    .option("--report <file>", "the file that this command writes, if it does not print its results")
    .option("--run-skipped", "with --from-tests: take the marks off the tests that the suite skips")
    .addOption(
      new Option("--yaml", "start from a small example, to fill in by hand").conflicts(["fromTests", "solution"]),
    )
    .action(lazily(() => import("./commands/init.js")));

  command("generate", "write the tests' expected output from your solution")
    .argument(...assignment)
    .option("--check", "write nothing, and say which files are out of date")
    .action(lazily(() => import("./commands/generate.js")));

  command("verify", "check that an assignment's tests are fair and catch wrong programs")
    .argument(...assignment)
    .addOption(seed())
    .addOption(jobs())
    .addOption(sandbox())
    .action(lazily(() => import("./commands/verify.js")));

  command("suggest", "propose new tests, derived from yours and answered by your solution")
    .argument("<assignment>", "an assignment folder that names a solution")
    .argument("[class]", "keep only tests that fail programs of this class which pass all of yours")
    .option("--accept", "add them to the assignment")
    .addOption(seed())
    .addOption(jobs())
    .addOption(sandbox())
    .action(lazily(() => import("./commands/suggest.js")));

  command("pack", "make a copy of an assignment that runs by itself, for students or for CI")
    .argument(...assignment)
    .addOption(
      new Option("--for <whom>", "who will run it")
        .choices(["student", "gradescope", "classroom50"])
        .makeOptionMandatory(),
    )
    .option("--out <path>", "a folder, or a name that ends in .zip")
    .option("--include-reference", "put the solution in a pack that students can read")
    .addOption(seed())
    .addOption(timeBudget().default(480))
    .action(lazily(() => import("./commands/pack.js")));

  command("worker", "grade for another machine that runs grade --queue")
    .addOption(new Option("--queue <url>", "the Redis address").env("GRIDGRADE_QUEUE").makeOptionMandatory())
    .addOption(jobs())
    .addOption(sandbox())
    .action(lazily(() => import("./commands/worker.js")));

  command("doctor", "show what works on this machine")
    .option("--sandbox", "try only the sandbox, and exit with 1 if a class cannot be confined")
    .action(lazily(() => import("./commands/doctor.js")));
  return program;
}
