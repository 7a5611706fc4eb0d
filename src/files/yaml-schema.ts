import * as z from "zod";

/** An object that takes no other keys, and says which it does take. */
export function keys<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const expected = `expected one of ${Object.keys(shape).join(", ")}`;
  return z.strictObject(shape, { error: (issue) => (issue.code === "unrecognized_keys" ? expected : undefined) });
}

export const time: z.ZodString = z
  .string()
  .regex(
    /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d)? ?(Z|[+-]\d\d:\d\d)?$/,
    "expected a time such as 2027-02-03 23:59, or 2027-02-03T23:59-07:00",
  )
  .refine(
    (text) => new Date(`${text.slice(0, 16).replace(" ", "T")}Z`).toJSON()?.startsWith(text.slice(0, 10)),
    "expected a date that exists",
  );
