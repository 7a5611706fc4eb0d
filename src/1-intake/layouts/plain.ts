import { posix } from "node:path";
import { withoutTxt } from "../../languages/index.js";
import type { Claimer } from "./layout.js";

const aboutTheClass = /^(readme|licen[cs]e)\b|^index\.html$|\.(json|csv|xlsx?|ya?ml|md)$/i;

/** One folder, zip or file for each student. Any other file may be someone's work, so it is listed as a submission. */
export const claimPlainly: Claimer = (path) => {
  const [first = "", ...rest] = path.split("/");
  if (first === "" || first === ".." || /^[a-z]:/i.test(first))
    return { ignored: "its path leads outside the download" };
  if (first.startsWith(".")) return { ignored: "a hidden file or folder" };
  if (rest.length > 0) return { id: first, student: {}, path: rest.join("/") };
  if (aboutTheClass.test(first)) return { ignored: "a file about the class, not a submission" };
  return { id: posix.parse(withoutTxt(first).replace(/\.tar\.gz$/, ".tgz")).name, student: {}, path };
};
