// Reads Jupyter's file format. It is loaded only for a notebook, since zod is slow to load.
import * as z from "zod";
import { withLineFeeds } from "../../files/text.js";
import { Ungradable } from "../../model/errors.js";
import type { SourceFile } from "../../model/submission.js";

const name = z.string().nullish();
const notebookSchema = z.object({
  cells: z.array(z.object({ cell_type: z.string(), source: z.union([z.string(), z.array(z.string())]).nullish() })),
  metadata: z
    .object({ kernelspec: z.object({ language: name, name }).nullish(), language_info: z.object({ name }).nullish() })
    .nullish(),
});

function jsonOf({ path, text }: SourceFile): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const cause = text.trim() === "" ? "the file is empty" : "its JSON is broken or cut short";
    throw new Ungradable(`The notebook ${path} cannot be read: ${cause}. Save it again from Jupyter or Colab.`);
  }
}

/** The cells that hold code. They are numbered as editors number them, with the text cells counted. */
export function codeCellsOf(file: SourceFile): { number: number; text: string }[] {
  const { data } = notebookSchema.safeParse(jsonOf(file));
  if (!data)
    throw new Ungradable(`The notebook ${file.path} has no list of cells. Save it again from Jupyter or Colab.`);
  const { kernelspec, language_info: info } = data.metadata ?? {};
  // A kernel's own name may be that of any Python environment.
  const language = kernelspec?.language || info?.name || (kernelspec?.name === "ir" ? "R" : "python");
  if (!/python/i.test(language))
    throw new Ungradable(`The notebook ${file.path} is in ${language}, and only Python notebooks can be graded.`);
  const cells = data.cells.flatMap(({ cell_type: type, source }, at) => {
    const text = withLineFeeds([source ?? []].flat().join("")).trimEnd();
    return type === "code" && text !== "" ? { number: at + 1, text } : [];
  });
  if (cells.length === 0)
    throw new Ungradable(
      `The notebook ${file.path} has no code in its cells. Save it after writing the code, and hand it in again.`,
    );
  return cells;
}
