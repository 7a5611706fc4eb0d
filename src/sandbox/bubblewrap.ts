import { isFolder } from "../files/read.js";
import { type Mount, parentsOf } from "./view.js";

function argumentsFor(mount: Mount): string[] {
  const { path } = mount;
  switch (mount.kind) {
    case "link":
      return ["--symlink", mount.source, path];
    case "proc":
      return ["--proc", path];
    case "devices":
      return ["--dev", path];
    case "hide":
      return isFolder(path) ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
    default:
      // The folders above a mount are made first, since those that bubblewrap makes unasked are closed to other users.
      return [
        ...parentsOf(path).flatMap((parent) => ["--dir", parent]),
        ...[mount.kind === "read" ? "--ro-bind" : "--bind", mount.source, path],
      ];
  }
}

export function bubblewrapArguments(mounts: Mount[], cwd: string): string[] {
  const covers = mounts.flatMap(({ kind, path }) => (kind === "hide" ? path : []));
  return [
    ...["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--die-with-parent"],
    ...["--dir", "/etc", ...mounts.flatMap(argumentsFor)],
    // What bubblewrap makes itself is memory that no limit of ours would count.
    ...["/", "/dev", ...covers].flatMap((path) => ["--remount-ro", path]),
    ...["--chdir", cwd],
  ];
}
