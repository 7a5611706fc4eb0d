import { fieldsOf } from "../files/fields.js";
import { textOfFile } from "../files/text.js";
import { type Entry, withPath } from "./entry.js";

const folderName = "node_modules/";

async function dependenciesIn(manifest: Entry | undefined): Promise<string[]> {
  try {
    return Object.keys(
      fieldsOf(fieldsOf(JSON.parse(textOfFile((await manifest?.read()) ?? Buffer.from("{}")))).dependencies),
    );
  } catch {
    return [];
  }
}

/** The files in one node_modules of the packages that a program depends on, or of all if it has no manifest. */
async function packagesIn(folder: string, entries: Entry[]): Promise<Entry[]> {
  const listed = entries.find(({ path }) => path === folder)?.list;
  const all = listed ? (await listed()).map((entry) => withPath(entry, folder + entry.path)) : entries;
  const files = all.filter(({ path, refusal }) => path.startsWith(folder) && !path.endsWith("/") && !refusal);
  const byPath = new Map([...entries, ...files].map((entry) => [entry.path, entry]));
  const manifest = byPath.get(`${folder.slice(0, -folderName.length)}package.json`);
  if (!manifest || manifest.refusal) return files;
  const wanted = new Set(await dependenciesIn(manifest));
  for (const name of wanted)
    for (const next of await dependenciesIn(byPath.get(`${folder}${name}/package.json`))) wanted.add(next);
  return files.filter(({ path }) => [...wanted].some((name) => path.startsWith(`${folder}${name}/`)));
}

/**
 * The Node packages that a student handed in with their program. A node_modules is mostly tools, in tens of thousands
 * of files, so only what package.json lists under `dependencies` is taken, with what that needs in turn.
 */
export async function packagesHandedIn(entries: Entry[]): Promise<Entry[]> {
  const folders = new Set(entries.flatMap(({ path }) => /^(?:[^/]+\/)*?node_modules\//.exec(path)?.[0] ?? []));
  return (await Promise.all([...folders].map((folder) => packagesIn(folder, entries)))).flat();
}
