import { ownSources } from "../../model/project.js";
import type { Problem } from "../../model/transcript.js";
import type { Launch } from "../launch.js";
import type { Compilation } from "./compile.js";

/** Only the checks for what can crash a program. Any other would stop it early, at something harmless. */
export const sanitizerFlags: string[] = [
  "-fsanitize=address,bounds,null,integer-divide-by-zero,vla-bound",
  "-fno-sanitize-recover=all",
  "-fno-omit-frame-pointer",
  "-D_GLIBCXX_ASSERTIONS",
];

const env = {
  GRIDGRADE_SANITIZED: "1",
  // The leak check needs ptrace, which a sandbox does not allow. The check of strings stops at copies that overlap harmlessly.
  ASAN_OPTIONS:
    "detect_leaks=0:abort_on_error=1:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:replace_str=0",
  UBSAN_OPTIONS: "abort_on_error=1",
};

const usedAs = (report: string): string => (/^WRITE of size/m.test(report) ? "wrote to" : "read");

function arrayIn(report: string): string {
  const name = /'(\w+)'[^\n]*<== Memory access|global variable '(\w+)'/.exec(report);
  return name ? `the array or variable ${name[1] ?? name[2]}` : "an array";
}

const divisionByZero = /runtime error: division by zero|Sanitizer: FPE/;

const reports: [RegExp, (match: string[], report: string) => string][] = [
  [
    /runtime error: index (-?\d+) out of bounds for type '[^[\n]*\[(\d+|\*)\]/,
    ([, index, size]) =>
      `It used position ${index} of an array${size === "*" ? ", which is outside it" : ` that has positions 0 to ${Number(size) - 1}`}`,
  ],
  [/runtime error: .*null pointer/, () => "It used a null pointer, which points at nothing"],
  [divisionByZero, () => "It divided by zero"],
  [
    /runtime error: variable length array/,
    () => "It made an array whose size is zero or less; check that the size is set before the array is declared",
  ],
  [/Assertion '.*size\(\)' failed/, () => "It used a position that is outside a vector or string"],
  [/Assertion '!.*empty\(\)' failed/, () => "It took an element from a container that is empty"],
  [
    /Sanitizer: heap-buffer-overflow/,
    (_, report) =>
      `It ${usedAs(report)} memory outside a block that it got from malloc or new; check the block's size, and the index`,
  ],
  [
    /Sanitizer: (dynamic-)?(stack|global)-buffer-(over|under)flow/,
    (_, report) => `It ${usedAs(report)} memory outside ${arrayIn(report)}`,
  ],
  [/Sanitizer: heap-use-after-free/, (_, report) => `It ${usedAs(report)} memory that it had already freed`],
  [
    /Sanitizer: stack-use-after-(return|scope)/,
    () => "It used a local variable after the function or block that held it had ended",
  ],
  [/Sanitizer: attempting double-free/, () => "It freed the same memory twice"],
  [
    /Sanitizer: (attempting free|alloc-dealloc-mismatch)/,
    () => "It freed memory that it had not allocated in that way",
  ],
  [
    /Sanitizer: stack-overflow/,
    () => "It ran out of stack: a function kept calling itself, or a local array is far too large",
  ],
  [
    /Sanitizer: SEGV.* in (__\w*|v?[fs]?)scanf\b/s,
    () => "scanf was given something that is not the address of a variable; check for a missing &",
  ],
  [
    /Sanitizer: SEGV.* in (__\w*printf\w*|v?[fs]?printf|printf_common)\b/s,
    () => "printf was given something that is not a string for a %s",
  ],
  [/Sanitizer: SEGV.*points to the zero page/s, () => "It used a pointer that is null or was never set"],
  [/Sanitizer: SEGV/, () => "It used memory that is not its own, through a pointer or an index that is far out"],
];

/** The first place that a report names in the student's own source. */
function placeIn(report: string, { request: { project } }: Compilation): Partial<Problem> {
  const named = report.replaceAll("/./", "/");
  const [first] = ownSources(project)
    .flatMap(({ path, handedInAs }) =>
      [`/${path}:`, ` ${path}:`].map((name) => ({ name, file: handedInAs, at: named.indexOf(name) })),
    )
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  const line = first && Number.parseInt(named.slice(first.at + first.name.length), 10);
  return first && line ? { file: first.file, line } : {};
}

/** A build with `sanitizerFlags`, whose crashes are explained from the sanitizers' reports. */
export function sanitized(launch: Launch, job: Compilation): Launch {
  return {
    ...launch,
    env: { ...launch.env, ...env },
    mapsAllMemory: true,
    overhead: { cpuSeconds: 2, memoryMb: 1024 },
    async explain(crash) {
      const report = crash.stderr.slice(
        Math.max(0, crash.stderr.search(/^.*(runtime error: |Sanitizer|Assertion ')/m)),
      );
      const [words] = reports.flatMap(([pattern, say]) => {
        const match = pattern.exec(report);
        return match ? say(match, report) : [];
      });
      const cause = divisionByZero.test(report) ? "division-by-zero" : "memory";
      return { ...(words ? { message: `${words}.`, cause } : await launch.explain(crash)), ...placeIn(report, job) };
    },
  };
}
