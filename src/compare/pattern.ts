import { createContext, Script } from "node:vm";
import { fieldsOf } from "../files/fields.js";
import { GraderFault } from "../model/errors.js";

const maxMilliseconds = 2000;
const search = new Script("pattern.test(text)");
let context: object | undefined;

/** The pattern that a file holds. It throws if that is not a regular expression. */
export function patternIn(file: string, ignoreCase = false): RegExp {
  return new RegExp(file.replace(/\n+$/, ""), ignoreCase ? "i" : "");
}

/** Some patterns take years on some texts, and only a script in a context of its own can be stopped. */
export function isFound(pattern: RegExp, text: string): boolean {
  context ??= createContext({});
  try {
    return search.runInContext(Object.assign(context, { pattern, text }), { timeout: maxMilliseconds }) === true;
  } catch (error) {
    // The error comes from that context, and so is no instance of our Error.
    if (fieldsOf(error).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new GraderFault("one of the assignment's patterns takes too long on its output, and must be made simpler");
  }
}
