// Other systems, as far as Linux can play them.

import { thisHost } from "../../src/sandbox/host.js";

export const windowsPrograms = ["C:\\Windows\\py.exe", "C:\\My Tools\\python.exe"];

export const windows = {
  platform: "win32",
  hasProc: false,
  env: { Path: '"C:\\My Tools";.;C:\\Windows', SystemRoot: "D:\\Win" },
  isExecutable: (path) => windowsPrograms.includes(path),
};

export const macLike = { ...thisHost, platform: "darwin", hasProc: false };
