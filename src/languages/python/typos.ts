import { words } from "../syntax.js";
import { importsOf, type Typos } from "../typos.js";

const modules =
  "math sys random re string os collections itertools functools statistics datetime time csv json copy heapq bisect";
/** Those that beginners are often asked to write themselves, such as factorial and median, are left out. */
const members = {
  math: "sqrt floor ceil pi inf gcd log sin cos",
  collections: "Counter defaultdict deque OrderedDict namedtuple",
  itertools: "permutations combinations product groupby",
  functools: "reduce",
  sys: "stdin argv",
  typing: "List Dict Tuple Set Optional",
  dataclasses: "dataclass",
};
const imports = new Map([
  ...importsOf({ modules }, (_, name) => `import ${name}`),
  ...importsOf(members, (source, name) => `from ${source} import ${name}`),
]);

export const typos: Typos = {
  comment: "#",
  keywords:
    words(`def class return if elif else for while in is not and or break continue pass import from as try except
    finally raise with lambda global True False None`),
  names: [
    ...imports.keys(),
    ...words(`print input int float str bool list tuple dict set range len sum min max abs round sorted reversed enumerate zip
      map filter any all open ord chr append extend insert remove pop sort reverse index count copy add split join strip
      rstrip lstrip lower upper title replace find format startswith endswith isdigit isalpha isupper islower keys values
      items get read readline readlines splitlines self __init__ __name__`),
  ],
  unknownName: [
    /name '(\w+)' is not defined/,
    /local variable '(\w+)'/,
    /(?<!'NoneType' object) has no attribute '(\w+)'/,
    /cannot import name '(\w+)'/,
  ],
  imports,
  importsAfter: /^from __future__.*/gm,
  foreign: new Map(
    Object.entries({
      ...{
        "&&": " and ",
        "||": " or ",
        "!": " not ",
        "++": " += 1",
        "--": " -= 1",
        "<>": "!=",
        "===": "==",
        "//": "#",
      },
      ...{
        elseif: "elif",
        elsif: "elif",
        else: "elif",
        elif: "else",
        null: "None",
        function: "def",
        push: "append",
        add: "append",
      },
    }),
  ),
  declarations: [""],
  remedies: [
    { kind: "call", error: /Missing parentheses/, find: /\bprint\s+([^\s(].*)/, put: ["print($1)"], where: "all" },
    { kind: "spelling", error: /SyntaxError/, find: /\belse\s+if\b/, put: ["elif"] },
    { kind: "spelling", error: /SyntaxError/, find: /(?<=^\s*)\w+\(.*\):/, put: ["def $&"] },
    {
      kind: "declaration",
      error: /local variable '(\w+)'/,
      find: /(?<=^\s*)NAME\s*[-+*]?=(?!=)/,
      put: ["global NAME; $&"],
    },
    { kind: "call", error: /name '(\w+)' is not defined/, find: /(?<![\w.])NAME\b/, put: ["self.$&"] },
    {
      kind: "call",
      error: /has no attribute '(?:length|len|size)'/,
      find: /(\w+)\.(length|len|size)(\(\))?/,
      put: ["len($1)"],
    },
  ],
  maxRepairs: 120,
};
