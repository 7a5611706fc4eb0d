import { constants } from "node:os";
import { numberOf, type SystemCall, struct } from "./system-calls.js";

const { EACCES, ENOSYS, ENOTSUP, EPERM } = constants.errno;

const instruction = (code: number, value: number, ifTrue = 0, ifFalse = 0): Buffer =>
  struct(code | (ifTrue << 16) | (ifFalse << 24), value);
const load = (offset: number): Buffer => instruction(0x20, offset);
const mask = (bits: number): Buffer => instruction(0x54, bits);
const ifEqual = (value: number, then: Buffer[]): Buffer[] => [instruction(0x15, value, 0, then.length), ...then];
const unlessEqual = (value: number, then: Buffer): Buffer[] => [instruction(0x15, value, 1, 0), then];
const ifAbove = (value: number, then: Buffer): Buffer[] => [instruction(0x25, value, 0, 1), then];
/** The call is not made. With an error of 0 it seems to have worked. */
const answer = (error: number): Buffer => instruction(0x06, 0x50000 | error);
const allow = instruction(0x06, 0x7fff0000);

const field = { number: 0, architecture: 4 };
const argument = (index: number): Buffer => load(16 + 8 * index);
const architecture = process.arch === "arm64" ? 0xc00000b7 : 0xc000003e;
/** Later calls include new ways to change a file. Libraries do without them, as on an older kernel. */
const lastKnownCall = 451;

/** `body` must end the filter on every path. */
function on(names: SystemCall[], ...body: Buffer[]): Buffer[] {
  return names.flatMap((name) => {
    const number = numberOf(name);
    return number === undefined ? [] : ifEqual(number, body);
  });
}

/** Linux empties a file that is opened for reading with O_TRUNC. */
function onTruncatingRead(name: SystemCall, flagsAt: number): Buffer[] {
  const [accessMode, truncate] = [0o3, 0o1000];
  const refuse = (mode: number): Buffer[] => ifEqual(truncate | mode, [answer(EACCES)]);
  return on([name], argument(flagsAt), mask(accessMode | truncate), ...refuse(0), ...refuse(accessMode), allow);
}

/** The filter that closes what Landlock leaves open. */
export function seccompFilter({
  mayChmod,
  guardsTruncation,
}: Record<"mayChmod" | "guardsTruncation", boolean>): Buffer {
  const [socketType, stream, packets] = [0xf, 1, 5];
  return Buffer.concat([
    ...[load(field.architecture), ...unlessEqual(architecture, answer(ENOSYS))],
    ...[load(field.number), ...ifAbove(lastKnownCall, answer(ENOSYS))],
    // These would get round the rules below.
    ...on(["io_uring_setup", "openat2"], answer(ENOSYS)),
    ...on(["socket", "connect"], answer(EACCES)),
    // Runtimes use connected pairs as pipes. One for datagrams could send to any socket's path.
    ...on(
      ["socketpair"],
      ...[argument(1), mask(socketType), ...ifEqual(stream, [allow]), ...ifEqual(packets, [allow]), answer(EACCES)],
    ),
    ...on(["shmget", "shmat", "shmctl", "semget", "semop", "semtimedop", "semctl"], answer(EACCES)),
    ...on(["msgget", "msgsnd", "msgrcv", "msgctl", "mq_open", "mq_unlink"], answer(EACCES)),
    ...on(["add_key", "request_key", "keyctl", "inotify_add_watch", "fanotify_init"], answer(EACCES)),
    // Landlock does not guard a file's mode, owner, times or attributes. Copying a file sets them, and must not fail.
    ...on(mayChmod ? [] : ["chmod", "fchmod", "fchmodat"], answer(0)),
    ...on(["chown", "lchown", "fchown", "fchownat", "utime", "utimes", "futimesat", "utimensat"], answer(0)),
    ...on(["setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"], answer(ENOTSUP)),
    // Every process stays in the group that is ended with the run.
    ...on(["setsid", "setpgid"], answer(0)),
    // After a failed fork, a program may signal "process -1", which is every process of the user's.
    ...on(["kill"], argument(0), ...unlessEqual(0xffffffff, allow), answer(EPERM)),
    ...on(["prlimit64"], argument(0), ...unlessEqual(0, answer(EPERM)), allow),
    ...(guardsTruncation
      ? [...on(["truncate"], answer(EACCES)), ...onTruncatingRead("open", 1), ...onTruncatingRead("openat", 2)]
      : []),
    allow,
  ]);
}
