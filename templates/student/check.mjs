// Checks your program: node check.mjs <your folder or file>
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const [first, ...rest] = process.argv.slice(2);
const command =
  first === "replay"
    ? ["replay", here("assignment"), ...rest]
    : ["check", here("assignment"), ...process.argv.slice(2)];

process.env.GRIDGRADE_PACK = here(".");
process.env.GRIDGRADE_REPLAY_COMMAND = `node ${/^[\w./\\:-]+$/.test(process.argv[1]) ? process.argv[1] : `"${process.argv[1]}"`} replay`;
process.argv.splice(2, Number.POSITIVE_INFINITY, ...command);
await import("./gridgrade/dist/gridgrade.js");
