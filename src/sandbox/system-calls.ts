import { realpathSync } from "node:fs";
import { join } from "node:path";
import { findPrograms, type Host } from "./host.js";
import { isInSystem } from "./view.js";

/** Linux's numbers on x86-64 and on arm64, which lacks the oldest calls. */
const numbers = {
  add_key: [248, 217],
  capset: [126, 91],
  chdir: [80, 49],
  chmod: [90],
  chown: [92],
  close: [3, 57],
  connect: [42, 203],
  dup3: [292, 24],
  fanotify_init: [300, 262],
  fchmod: [91, 52],
  fchmodat: [268, 53],
  fchown: [93, 55],
  fchownat: [260, 54],
  fremovexattr: [199, 16],
  fsetxattr: [190, 7],
  futimesat: [261],
  inotify_add_watch: [254, 27],
  io_uring_setup: [425, 425],
  ioctl: [16, 29],
  keyctl: [250, 219],
  kill: [62, 129],
  landlock_add_rule: [445, 445],
  landlock_create_ruleset: [444, 444],
  landlock_restrict_self: [446, 446],
  lchown: [94],
  lremovexattr: [198, 15],
  lsetxattr: [189, 6],
  mkdirat: [258, 34],
  mknodat: [259, 33],
  mount: [165, 40],
  mq_open: [240, 180],
  mq_unlink: [241, 181],
  msgctl: [71, 187],
  msgget: [68, 186],
  msgrcv: [70, 188],
  msgsnd: [69, 189],
  open: [2],
  openat: [257, 56],
  openat2: [437, 437],
  pivot_root: [155, 41],
  prctl: [157, 167],
  prlimit64: [302, 261],
  removexattr: [197, 14],
  request_key: [249, 218],
  semctl: [66, 191],
  semget: [64, 190],
  semop: [65, 193],
  semtimedop: [220, 192],
  setgroups: [116, 159],
  setpgid: [109, 154],
  setresgid: [119, 149],
  setresuid: [117, 147],
  setsid: [112, 157],
  setxattr: [188, 5],
  shmat: [30, 196],
  shmctl: [31, 195],
  shmget: [29, 194],
  socket: [41, 198],
  socketpair: [53, 199],
  symlinkat: [266, 36],
  truncate: [76, 45],
  umask: [95, 166],
  umount2: [166, 39],
  utime: [132],
  utimensat: [280, 88],
  utimes: [235],
} as const;

export type SystemCall = keyof typeof numbers;

const column = ["x64", "arm64"].indexOf(process.arch);

export function numberOf(name: SystemCall): number | undefined {
  return numbers[name][column];
}

/** A number, a text, some bytes, a seccomp filter, or the result of the call that was made so many calls ago. */
type Argument = number | string | Buffer | { filter: Buffer } | { ago: number };

function wordFor(value: Argument): string {
  if (typeof value === "number") return String(value);
  if (typeof value === "string") return wordFor(Buffer.from(`${value}\0`));
  if (Buffer.isBuffer(value)) return `x${value.toString("hex")}`;
  return "filter" in value ? `f${value.filter.toString("hex")}` : `r${value.ago}`;
}

/** One step for the scripts in runtime/. Some calls insist that the arguments which they do not use are zero. */
export function call(name: SystemCall, ...values: Argument[]): string {
  return [name, numberOf(name), ...[...values, 0, 0, 0, 0, 0].slice(0, 5).map(wordFor)].join(" ");
}

/** The step that forks. The parent stays as the first process of a PID namespace, which the kernel treats specially. */
export const forkFromInit = "init";

/** In place of a folder's descriptor. */
export const workingDirectory = -100;

export const prctl = { dumpable: 4, seccomp: 22, secureBits: 28, noNewPrivileges: 38, ambient: 47 } as const;

/** A struct of unsigned 32-bit fields. A small 64-bit one is its value and then a zero. */
export function struct(...fields: number[]): Buffer {
  return Buffer.from(Uint32Array.from(fields).buffer);
}

/** Leaves only the capabilities of this mask, and no way to gain another, even for root. */
export function keepCapabilities(mask: number): string[] {
  const version3 = 0x20080522;
  return [
    call("capset", struct(version3, 0), struct(mask, mask, mask, 0, 0, 0)),
    call("prctl", prctl.noNewPrivileges, 1),
  ];
}

export function become(user: number): string[] {
  return [call("setgroups"), call("setresgid", user, user, user), call("setresuid", user, user, user)];
}

/** Turns steps into what goes before a command. */
export type Caller = (steps: string[]) => string[];

/** A program that every sandbox shows. A version manager's is only a script. */
export function systemProgram(name: string, host: Host): string | undefined {
  return findPrograms(name, host)
    .map((path) => realpathSync(path))
    .find(isInSystem);
}

/** Perl starts in a tenth of Python's time. */
export function callers(host: Host, tools: string): Caller[] {
  if (column < 0) return [];
  const scripts = {
    perl: [join(tools, "sandbox", "confine.pl")],
    python3: ["-I", "-S", join(tools, "sandbox", "confine.py")],
  };
  return Object.entries(scripts).flatMap(([name, script]) => {
    const program = systemProgram(name, host);
    return program ? (steps: string[]) => [program, ...script, ...steps, "--"] : [];
  });
}
