export type Fields = Record<string, unknown>;

/** The keys of a parsed value from outside; none if it is not an object. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}
