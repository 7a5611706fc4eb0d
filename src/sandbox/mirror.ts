import * as fs from "node:fs";
import { join } from "node:path";

export type Content = string | Uint8Array;

/** Contents by relative path, with forward slashes. */
export type Files = ReadonlyMap<string, Content>;

/** What was last written at each place, and how the file then looked, so that an untouched one need not be rewritten. */
export type Written = Map<string, { content: Content; stamp: string }>;

/** The stamps of a folder and of all in it, by path. */
export type Stamps = Map<string, string>;

interface Tree extends Map<string, Tree | Content> {}

interface Options {
  /** The user who is to own what is written. */
  owner?: number;
  hasProc: boolean;
  ignoresCase?: boolean;
}

/** Linux's flag for a descriptor that only names a place, and so needs no permission to read. */
const pathOnly = 0o10000000;
/** Our files are dated in the past, so that a change shows however soon after the writing it comes. */
const longAgo = new Date("2020-01-01T00:00Z");

/** Where names that differ only in letter case are one file or folder, the last of them wins. */
function withOneSpelling(files: Files): Files {
  const keyOf = (parts: string[], at: number): string =>
    parts
      .slice(0, at + 1)
      .join("/")
      .normalize("NFC")
      .toLowerCase();
  const paths = [...files.keys()].map((path) => path.split("/"));
  const spellings = new Map(paths.flatMap((parts) => parts.map((name, at) => [keyOf(parts, at), name])));
  const respelt = (path: string): string =>
    path
      .split("/")
      .map((_, at, parts) => spellings.get(keyOf(parts, at)))
      .join("/");
  return new Map([...files].map(([path, content]) => [respelt(path), content]));
}

function treeOf(files: Files): Tree {
  const top: Tree = new Map();
  for (const [path, content] of files) {
    const parts = path.split("/");
    let tree = top;
    for (const name of parts.slice(0, -1)) {
      const known = tree.get(name);
      const inner: Tree = known instanceof Map ? known : new Map();
      tree.set(name, inner);
      tree = inner;
    }
    tree.set(parts.at(-1) ?? "", content);
  }
  return top;
}

function stampOf({ ino, size, mtimeMs, ctimeMs, mode }: fs.Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs} ${mode}`;
}

/** Most runs write nothing, and finding that out costs far less than reading each folder. */
export function isUntouched(stamps: Stamps): boolean {
  try {
    return [...stamps].every(([path, stamp]) => stampOf(fs.lstatSync(path)) === stamp);
  } catch {
    return false;
  }
}

/** Returns the new file's stamp. Any file may be what a build has made, so all can be run. */
function create(path: string, content: Content, { owner }: Options): string {
  const file = fs.openSync(path, "wx", 0o755);
  try {
    fs.writeFileSync(file, content);
    if (owner !== undefined) fs.fchownSync(file, owner, owner);
    fs.futimesSync(file, longAgo, longAgo);
    return stampOf(fs.fstatSync(file));
  } finally {
    fs.closeSync(file);
  }
}

/**
 * Lends out a name for a folder that keeps meaning that folder. A program may still be running, and could otherwise
 * swap the folder for a link while we work in it, and have us write or delete outside its sandbox.
 */
function holding(folder: string, { hasProc }: Options, use: (held: string) => void): void {
  const descriptor = hasProc
    ? fs.openSync(folder, pathOnly | fs.constants.O_DIRECTORY | fs.constants.O_NOFOLLOW)
    : undefined;
  try {
    use(descriptor === undefined ? folder : `/proc/self/fd/${descriptor}`);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Makes a folder hold exactly these files. Only what differs is touched, and no link is followed. */
export function mirror(folder: string, files: Files, options: Options, written: Written): Stamps {
  const stamps: Stamps = new Map();
  const restore = (path: string, place: string, tree: Tree): void =>
    holding(path, options, (held) => {
      fs.chmodSync(held, 0o755);
      const kept = new Set<string>();
      for (const entry of fs.readdirSync(held, { withFileTypes: true })) {
        const [inner, wanted] = [join(held, entry.name), tree.get(entry.name)];
        const last = written.get(join(place, entry.name));
        const isIntact = entry.isDirectory()
          ? wanted instanceof Map
          : last !== undefined && last.content === wanted && last.stamp === stampOf(fs.lstatSync(inner));
        if (isIntact) kept.add(entry.name);
        else if (!entry.isDirectory()) fs.unlinkSync(inner);
        else {
          restore(inner, join(place, entry.name), new Map());
          stamps.delete(join(place, entry.name));
          fs.rmdirSync(inner);
        }
      }
      for (const [name, content] of tree) {
        const inner = join(held, name);
        if (content instanceof Map) {
          if (!kept.has(name)) fs.mkdirSync(inner);
          if (!kept.has(name) && options.owner !== undefined) fs.lchownSync(inner, options.owner, options.owner);
          restore(inner, join(place, name), content);
        } else {
          const last = kept.has(name) && written.get(join(place, name));
          const stamp = last ? last.stamp : create(inner, content, options);
          written.set(join(place, name), { content, stamp });
          stamps.set(join(place, name), stamp);
        }
      }
      if (options.hasProc) fs.utimesSync(held, longAgo, longAgo);
      stamps.set(place, stampOf(fs.statSync(held)));
    });
  restore(folder, folder, treeOf(options.ignoresCase ? withOneSpelling(files) : files));
  return stamps;
}
