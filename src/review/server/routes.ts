import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import * as z from "zod";
import { actionSchema } from "../../6-class/journal-format.js";
import { messageOf, UsageError } from "../../model/errors.js";
import { counted } from "../../model/words.js";
import type { Saved } from "../api.js";
import { Conflict } from "../state/conflicts.js";
import type { Desk } from "../state/desk.js";
import type { Snapshot } from "../state/snapshot.js";
import { entryWords } from "../views/decision-words.js";
import { type Names, namesOf } from "../views/names.js";
import { overviewOf } from "../views/overview.js";
import { changedWords, previewOf, replacedWords } from "../views/preview.js";
import { studentViewOf } from "../views/student.js";
import { testViewOf } from "../views/tests.js";
import { downloadOf, isDownload } from "./downloads.js";

const mostMegabytes = 20;
const bodySchema = z.object({ action: actionSchema, seen: z.int().nonnegative() });

type Request = { query(name: string): string | undefined; json(): Promise<unknown> };

const namesFor = (request: Request, snapshot: Snapshot): Names =>
  namesOf(snapshot, request.query("names") === "hidden");

async function bodyOf(request: Request): Promise<z.infer<typeof bodySchema>> {
  const { data, error } = bodySchema.safeParse(await request.json().catch(() => undefined));
  if (data) return data;
  throw new UsageError(
    error.issues.map(({ path, message }) => `${path.at(-1)?.toString() ?? "request"}: ${message}.`).join(" "),
  );
}

/** No route takes a path, so nothing but the results can be served. */
export function routesOf(desk: Desk): Hono {
  return new Hono()
    .use(
      bodyLimit({
        maxSize: mostMegabytes * 2 ** 20,
        onError: (context) => context.text(`That is over ${mostMegabytes} MB.`, 413),
      }),
    )
    .get("/overview", async ({ req, json, body }) => {
      const snapshot = await desk.current();
      return req.query("unless") === snapshot.version
        ? body(null, 204)
        : json(overviewOf(snapshot, namesFor(req, snapshot)));
    })
    .get("/student", async ({ req, json, text }) => {
      const snapshot = await desk.current();
      const counted = snapshot.students.get(req.query("id") ?? "");
      const result = counted?.otherAttempts?.find(({ attempt }) => String(attempt) === req.query("attempt")) ?? counted;
      return result
        ? json(await studentViewOf(result, snapshot, namesFor(req, snapshot)))
        : text("There is no such student.", 404);
    })
    .get("/test", async ({ req, json }) => json(testViewOf(req.query("id") ?? "", namesFor(req, await desk.current()))))
    .post("/preview", async ({ req, json }) => {
      const step = await desk.preview((await bodyOf(req)).action);
      return json(previewOf(step, namesFor(req, step.after)));
    })
    .post("/save", async ({ req, json }) => {
      const { action, seen } = await bodyOf(req);
      const step = await desk.save(action, seen);
      const { after, entry } = step;
      const names = namesFor(req, after);
      // A key saves with no preview, so what that would have shown is said here.
      const words = [`${entryWords(entry, after, names)}.`, changedWords(step), replacedWords(step, names)]
        .filter(Boolean)
        .join(" ");
      return json({ entry: entry.id, words, overview: overviewOf(after, names) } satisfies Saved);
    })
    .post("/download", async ({ req, json }) => {
      const snapshot = await desk.current();
      const { results, problem } = snapshot;
      const kind = req.query("kind") ?? "";
      if (problem || !isDownload(kind)) throw new UsageError(problem ?? "There is no such download.");
      const upload = { bytes: Buffer.from(await req.arrayBuffer()), column: req.query("column") || undefined };
      const made = await downloadOf(kind, results, upload);
      const hidden = `${counted(made.warnings.length, "remark")} on it may name students. Show names, and download it again to read them.`;
      return json(
        namesFor(req, snapshot).areHidden && made.warnings.length > 0 ? { ...made, warnings: [hidden] } : made,
      );
    })
    .onError(async (error, { req, text }) => {
      if (error instanceof Conflict && error.entries) {
        const snapshot = await desk.current();
        const [theirs, ours] = [error.entries.theirs, error.entries.ours].map((each) =>
          entryWords(each, snapshot, namesFor(req, snapshot)),
        );
        return text(`${error.message} There: ${theirs}. Here: ${ours}. Decide again to replace it.`, 409);
      }
      if (error instanceof UsageError) return text(error.message, error instanceof Conflict ? 409 : 400);
      return text(`gridgrade failed: ${messageOf(error)}`, 500);
    });
}
