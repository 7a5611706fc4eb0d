import { words } from "../syntax.js";
import { foreignToBraces, importsOf, type Typos, withoutType } from "../typos.js";

const imports = new Map([
  ...importsOf({ node: "fs readline path" }, (_, name) => `const ${name} = require("${name}");`),
  ...importsOf(
    { fs: "readFileSync", readline: "createInterface" },
    (source, name) => `const { ${name} } = require("${source}");`,
  ),
]);

export const typos: Typos = {
  comment: "//",
  keywords: words(`const let var function class return if else for while do of in switch case default break continue new
    import export from async await try catch throw typeof this true false null undefined`),
  names: [
    ...imports.keys(),
    ...words(`console log require process stdin stdout write on Math Number String Array Object Map Set JSON Infinity parseInt
      parseFloat isNaN floor ceil round trunc abs min max pow sqrt length size push pop shift unshift slice splice sort
      reverse join split map filter reduce forEach find some every includes indexOf concat fill keys values entries has get
      set add trim toUpperCase toLowerCase toFixed toString charAt charCodeAt substring startsWith endsWith replace repeat
      padStart padEnd`),
  ],
  unknownName: [/([\w$]+) is not defined/, /([\w$]+)\)? is not a (?:function|constructor)/, /export named '(\w+)'/],
  imports,
  importsAfter: /^(#!|import\b.*from).*/gm,
  foreign: new Map([
    ...foreignToBraces,
    ["None", "null"],
    ["def", "function"],
    ["int", "let"],
    ["print", "console.log"],
    ["append", "push"],
  ]),
  declarations: ["let"],
  remedies: [
    { ...withoutType, error: /'(\w+)' has already been declared/ },
    { kind: "declaration", error: /Missing initializer/, find: /\bconst\b/, put: ["let"] },
    { kind: "call", error: /(length|size) is not a function/, find: /\.NAME\(\)/, put: [".length"] },
    {
      kind: "call",
      error: /(floor|ceil|round|abs|min|max|pow|sqrt) is not defined/,
      find: /(?<![\w.])NAME(?=\()/,
      put: ["Math.$&"],
      where: "all",
    },
  ],
  maxRepairs: 40,
};
