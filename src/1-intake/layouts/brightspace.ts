import type { Layout } from "./layout.js";

const months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const pattern =
  /^(\d+)-\d+ ?- ([^/]+?) ?- ((?:[A-Za-z]{3,9}\.? \d{1,2}|\d{1,2} [A-Za-z]{3,9}\.?),? \d{4}) (\d{1,2})(\d\d)(?:\s?([AP]M))?(?: ?- |\/)(.*)$/is;

/** The same layout with a date in another language. The student is known, and the time is not. */
const withOtherDate = /^(\d+)-\d+ - ([^/]+?) - [^/]*?\b20\d\d\b[^/]*?(?: - |\/)(.*)$/s;

function timeOf(date: string, hour: string, minute: string, half: string | undefined): string {
  const two = (value: number | string): string => String(value).padStart(2, "0");
  const month = months.findIndex((name) => date.toLowerCase().includes(name)) + 1;
  const hours = half ? (Number(hour) % 12) + (half.toUpperCase() === "PM" ? 12 : 0) : Number(hour);
  return `${date.slice(-4)}-${two(month)}-${two(/\d+/.exec(date)?.[0] ?? 1)}T${two(hours)}:${minute}:00`;
}

export const brightspace: Layout = {
  platform: "brightspace",
  claimer: async () => (path) => {
    const [, id, person = "", date = "", hour = "", minute = "", half, inner = ""] = pattern.exec(path) ?? [];
    const [, undatedId, undatedName, undatedPath = ""] = withOtherDate.exec(path) ?? [];
    if (!id) return undatedId ? { id: undatedId, student: { name: undatedName }, path: undatedPath } : undefined;
    // Some institutions put a student number beside the name.
    const name = person.split(" - ").find((part) => !/\d{3}/.test(part)) ?? person;
    return { id, student: { name, submittedAt: timeOf(date, hour, minute, half) }, path: inner };
  },
};
