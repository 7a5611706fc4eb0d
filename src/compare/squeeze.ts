/** Deletes whitespace within lines, but for a space that divides two numbers, and drops empty lines. */
export function squeeze(text: string): string {
  return text
    .replace(/[ \t\r\f\v]+/g, " ")
    .replace(/(?<!\d) | (?!-?\d)/g, "")
    .replace(/\n+/g, "\n")
    .replace(/^\n|\n$/g, "");
}
