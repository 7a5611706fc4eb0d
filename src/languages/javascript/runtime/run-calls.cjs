// Carries out the calls of one test on a student's functions. src/languages/README.md has the form of both.
// This file's text is evaluated among the student's globals, so that the arrays which it makes are the program's own.
((scopes, takesMap) => {
  const { process, Buffer } = globalThis;
  const variables = new Map();
  const maxDepth = 50;

  class Refusal {
    constructor(letter, name) {
      Object.assign(this, { letter, name });
    }
  }

  function read(words) {
    const [letter, rest] = [words[0][0], words.shift().slice(1)];
    if (letter === "s") return Buffer.from(rest, "hex").toString();
    if (letter === "i" || letter === "d") return Number(rest);
    if ("ntf".includes(letter)) return letter === "n" ? null : letter === "t";
    return [letter, ...Array.from({ length: Number(rest) }, () => read(words))];
  }

  function encoded(value, depth = 0) {
    if (value === null || value === undefined) return "n";
    if (typeof value === "boolean") return value ? "t" : "f";
    if (typeof value === "string") return `s${Buffer.from(value).toString("hex")}`;
    if (typeof value === "bigint" || Number.isSafeInteger(value)) return `i${value}`;
    if (typeof value === "number") return `d${value}`;
    const node = (letter, items, each = (item) => encoded(item, depth + 1)) =>
      [`${letter}${items.length}`, ...Array.from(items, (item) => each(item))].join(" ");
    const map = (entries) => node("m", entries, (entry) => node("u", entry));
    if (depth > maxDepth) return "o2 s s2e2e2e";
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return node("l", value);
    if (value instanceof Set) return node("e", [...value]);
    if (value instanceof Map) return map([...value]);
    if ([null, Object.prototype].includes(Object.getPrototypeOf(value))) return map(Object.entries(value));
    return node("o", [
      value.constructor?.name ?? typeof value,
      typeof value === "function" ? "a function" : String(value),
    ]);
  }

  const reply = (...words) => process.stdout.write(`\u0001GG ${words.join(" ")}\n`);
  const plain = (name) => name.charAt(0) + name.slice(1).replaceAll("_", "").toLowerCase();

  function namesOf(owner) {
    const isOwn = owner !== null && owner !== Object.prototype && owner !== Function.prototype;
    return isOwn ? [...Object.getOwnPropertyNames(owner), ...namesOf(Object.getPrototypeOf(owner))] : [];
  }

  function spellingOf(name, owner) {
    const names = namesOf(Object(owner));
    return names.includes(name) ? name : names.find((each) => plain(each) === plain(name));
  }

  /** A variable whose declaration failed or was skipped has nothing to give. */
  function peek(owner, name) {
    try {
      return owner[name];
    } catch {
      return undefined;
    }
  }

  /** A function may also stand in an exported object, or be a class's static method. */
  function find(name) {
    const inner = (owner) =>
      namesOf(owner).flatMap((each) => [peek(owner, each)].filter((value) => Object(value) === value));
    for (let [owners, depth] = [scopes, 0]; depth < 3; owners = owners.flatMap(inner), depth++) {
      for (const owner of owners.filter((each) => !Array.isArray(each))) {
        const found = peek(owner, spellingOf(name, owner));
        if (typeof found === "function") return [owner, found];
      }
    }
    throw new Refusal("m", name);
  }

  /** A dict is a plain object, unless the function uses it as a Map. A variable then keeps that Map. */
  function argumentsOf(name, nodes, values) {
    return values.map((value, at) => {
      const isPlain = value && Object.getPrototypeOf(value) === Object.prototype;
      if (!isPlain || !takesMap.includes(`${plain(name)} ${at}`)) return value;
      const map = new Map(Object.keys(value).map((key) => [keys.get(value)?.get(key) ?? key, value[key]]));
      if (nodes[at][0] === "v") variables.set(nodes[at][1], map);
      return map;
    });
  }

  function call(name, owner, action, values) {
    const source = Function.prototype.toString.call(action);
    const isClass = /^class\b/.test(source);
    const takesAny = /\.\.\.|=(?!>)/.test(/^[^{]*/.exec(source)[0]) || /\barguments\b|\[native code\]/.test(source);
    if (!isClass && !takesAny && action.length !== values.length) reply("q", encoded(name));
    const isConstructor = isClass || (/^\p{Lu}/u.test(name) && action.prototype);
    return isConstructor ? new action(...values) : action.apply(owner, values);
  }

  /** The keys of each dict as the test has them, since an object turns them into text. */
  const keys = new WeakMap();

  function evaluated(node) {
    if (!Array.isArray(node)) return node;
    const [letter, ...nodes] = node;
    const values = nodes.map(evaluated);
    if (letter === "l" || letter === "u") return values;
    if (letter === "e") return new Set(values);
    if (letter === "m") {
      const object = Object.fromEntries(values);
      keys.set(object, new Map(values.map(([key]) => [String(key), key])));
      return object;
    }
    const [name, target] = values;
    if (letter === "=") return void variables.set(name, target);
    if (letter === "v") return variables.get(name);
    if (letter === "c") return call(name, ...find(name), argumentsOf(name, nodes.slice(1), values.slice(1)));
    const own = spellingOf(name, target) ?? spellingOf(`get_${name}`, target);
    if (own === undefined) throw new Refusal("m", name);
    if (typeof target[own] === "function")
      return call(name, target, target[own], argumentsOf(name, nodes.slice(2), values.slice(2)));
    // A getter does for a method that takes nothing.
    if (values.length > 2) throw new Refusal("m", name);
    return target[own];
  }

  async function run(input) {
    reply("b");
    for (const statement of read(input.trim().split(" ")).slice(1)) {
      try {
        reply("r", encoded(await evaluated(statement)));
      } catch (error) {
        if (error instanceof Refusal) return reply(error.letter, encoded(error.name));
        // The warm runner throws a symbol to leave a program that exits.
        if (typeof error === "symbol") return;
        const types = [error?.constructor?.name ?? "", error?.name ?? ""].filter((type) => error?.stack && type);
        reply(
          "x",
          encoded(types),
          encoded(String(error?.message ?? error)),
          encoded(String(error?.stack ?? `Error: ${error}`)),
        );
      }
    }
  }

  let input = "";
  process.stdin.on("data", (bytes) => {
    input += bytes;
  });
  process.stdin.on("end", () => run(input).then(() => process.exit(0)));
})(...globalThis.gridgradeCalls);
