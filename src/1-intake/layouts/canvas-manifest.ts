// canvas.json, in which `canvas pull` says whose each folder is and when each attempt was handed in.
import * as z from "zod";
import { textOfFile } from "../../files/text.js";
import { messageOf } from "../../model/errors.js";
import { DamagedDownload } from "./layout.js";

const time = z.iso.datetime({ offset: true });

const manifestSchema = z.object({
  format: z.literal(1, "this needs a newer gridgrade"),
  address: z.string(),
  /** False while files are still being fetched. */
  complete: z.boolean(),
  due: time.optional(),
  excused: z.array(z.string()),
  /** Those who have points in Canvas and handed in nothing there. */
  scored: z.array(z.string()),
  submissions: z.array(
    z.object({
      /** The name of its folder, which is its first member's id. */
      id: z.string(),
      group: z.string().optional(),
      members: z.array(z.object({ id: z.string(), name: z.string().optional(), due: time.optional() })).min(1),
      attempts: z.array(z.object({ folder: z.string(), submittedAt: time })),
      feedbackName: z.string().optional(),
    }),
  ),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function parseManifest(bytes: Buffer, file: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(textOfFile(bytes)));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, " ") : messageOf(error);
    throw new DamagedDownload(`${file} is damaged: ${cause}. Run gridgrade canvas pull into a new folder.`);
  }
}
