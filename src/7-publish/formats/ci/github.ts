import { posix } from "node:path";
import type { Results } from "../../../model/results.js";
import type { Problem } from "../../../model/transcript.js";
import { commentsOnCode } from "../decisions.js";
import { placesToLookAt } from "../hints.js";
import { remarksOf } from "../remarks.js";
import { printable } from "../safe-text.js";
import { caveatsOf } from "../student-view.js";

/** GitHub shows no more than this for each kind in a step. */
const maxAnnotations = 10;

function encoded(text: string, signs: RegExp): string {
  const percent = (sign: string): string => `%${sign.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return printable(text.slice(0, 1000)).replace(signs, percent).replaceAll("##[", "## [");
}

/** Workflow commands that put each remark and hint on the student's own line. `folder` leads from the repository to the program. */
export function annotationsOf(results: Results, folder = "."): string {
  const commands = results.submissions.flatMap((result) => {
    const whole = {
      title: result.problem ? "It does not build" : "Not graded",
      cost: 1,
      problem: result.problem ?? { message: result.reason ?? "" },
      paragraphs: [],
    };
    const command = (level: string, title: string, place: Partial<Problem>, texts: (string | undefined)[]): string => {
      const file = place.file ?? result.sources[0]?.path;
      const properties = { ...(file && { file: posix.join(folder, file), line: String(place.line ?? 1) }), title };
      const list = Object.entries(properties).map(([name, value]) => `${name}=${encoded(value, /[%\r\n:,]/g)}`);
      return `::${level} ${list.join(",")}::${encoded(texts.filter(Boolean).join(" "), /[%\r\n]/g)}\n`;
    };
    const remarks = result.reason === undefined ? remarksOf(result) : [whole];
    // A crash is on its line already.
    const isNews = (message: string): boolean => !remarks.some(({ problem }) => problem?.message === message);
    const places = placesToLookAt(result).filter(({ messages }) => messages.some(isNews));
    return [
      ...remarks
        .slice(0, maxAnnotations)
        .map(({ title, cost, paragraphs, problem }) =>
          command(cost > 0 ? "error" : "notice", title, problem ?? {}, [...paragraphs, problem?.message]),
        ),
      ...places.map((place) => command("warning", "Where to look", place, place.messages)),
      ...commentsOnCode(result).map((each) => command("notice", "From your instructor", each, [each.words])),
      ...(results.leftToMark ? [command("notice", "Not in this score", {}, caveatsOf(results))] : []),
    ];
  });
  return commands.join("");
}
