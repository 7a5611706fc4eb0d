// Collects the licence of every library whose code is in dist/ or in a pack.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globbySync } from "globby";

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const isInstalled = (folder) => existsSync(join(folder, "package.json"));

function textsIn(folder) {
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name));
  return files.map((name) => readFileSync(join(folder, name), "utf8").trim()).join("\n\n");
}

/** The libraries that a package was published with inside it, as jiti is with Babel. Its bundler left their paths. */
function namesInside(folder) {
  return globbySync("dist/*.{js,cjs,mjs}", { cwd: folder }).flatMap((file) =>
    [...readFileSync(join(folder, file), "utf8").matchAll(/node_modules\/\.pnpm\/(@?[\w.+-]+)@\d/g)].map(([, name]) =>
      name.replace("+", "/"),
    ),
  );
}

/** A bundler merges some libraries into those that use them, and leaves no path. */
function withDependencies(names) {
  const all = new Set(names);
  for (const name of all) {
    const folder = `node_modules/${name}`;
    for (const other of Object.keys((isInstalled(folder) && manifestOf(folder).dependencies) || {})) all.add(other);
  }
  return [...all];
}

function textFor(name, folder) {
  // The packages of one scope, such as Babel's plugins, have the licence of its core.
  const source = isInstalled(folder) ? folder : `node_modules/${name.split("/")[0]}/core`;
  if (!isInstalled(source)) throw new Error(`${name} is bundled. Add it to devDependencies, for its licence.`);
  const { license, author = "its authors" } = manifestOf(source);
  return textsIn(source) || `${license} licence, by ${author.name ?? author}. The package comes with no licence text.`;
}

/** `folders` are those of the packages that we bundle or copy. */
export function licencesOf(folders) {
  const inner = withDependencies(folders.flatMap(namesInside)).map((name) => `node_modules/${name}`);
  const namesByText = new Map();
  for (const folder of [...new Set([...folders, ...inner])].sort()) {
    const name = folder.split("node_modules/").at(-1);
    const text = textFor(name, folder);
    namesByText.set(text, new Set(namesByText.get(text)).add(name));
  }
  return [...namesByText].map(([text, names]) => `${[...names].join("\n")}\n\n${text}\n`).join(`\n${"-".repeat(80)}\n`);
}
