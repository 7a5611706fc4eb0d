import { words } from "../syntax.js";
import { foreignToBraces, importsOf, type Remedy, type Typos, withoutType } from "../typos.js";

const ofC = {
  "stdio.h":
    "printf scanf getchar putchar puts fgets fputs fopen fclose fprintf fscanf sprintf sscanf stdin stdout stderr EOF FILE NULL",
  "stdlib.h": "malloc calloc realloc free exit atoi atof abs qsort rand EXIT_SUCCESS EXIT_FAILURE size_t",
  "string.h": "strlen strcmp strncmp strcpy strncpy strcat strchr strstr strtok strcspn memset memcpy",
  "ctype.h": "isalpha isdigit isalnum isspace isupper islower toupper tolower",
  "math.h": "sqrt pow floor ceil round fabs M_PI INFINITY",
  "limits.h": "INT_MAX INT_MIN LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN",
  "float.h": "FLT_MAX FLT_MIN DBL_MAX DBL_MIN",
  "stdbool.h": "bool true false",
  "stdint.h": "int32_t int64_t uint8_t uint32_t uint64_t",
  "assert.h": "assert",
};
const ofCpp = {
  iostream: "cin cout cerr endl ostream istream fixed",
  string: "string getline stoi stod stol to_string",
  iomanip: "setprecision setw setfill",
  sstream: "stringstream istringstream ostringstream",
  fstream: "ifstream ofstream fstream",
  algorithm:
    "sort stable_sort reverse min max min_element max_element count count_if find find_if transform swap fill unique",
  numeric: "accumulate gcd iota",
  utility: "pair make_pair",
  queue: "queue priority_queue",
  stdexcept: "runtime_error invalid_argument out_of_range",
  ...Object.fromEntries(
    words("vector map set unordered_map unordered_set stack deque list array").map((name) => [name, name]),
  ),
};
const include = (header: string): string => `#include <${header}>`;

const remedies: Remedy[] = [
  { ...withoutType, error: /(?:redeclaration|redefinition|conflicting declaration) (?:of )?.(?:[^’']* )?(\w+)['’]/ },
  { kind: "type", error: /main. must return/, find: /\bvoid(?=\s+main)/, put: ["int"] },
  {
    kind: "type",
    error: /void value|return-statement with a value/,
    find: /\bvoid(?=\s+\w+\s*\()/,
    put: ["int", "double"],
    where: "file",
  },
  { kind: "type", error: /invalid operands.*(float|double)/, find: /(\w+)(\s*%\s*)(\w+)/, put: ["(int)$1$2(int)$3"] },
  {
    kind: "type",
    error: /read-only (?:variable|location) .\**(\w+)/,
    find: /\bconst\s+(?=[^;=]*\bNAME\b)/,
    put: [""],
    where: "file",
  },
  { kind: "type", error: /variable-sized object/, find: /\s*=\s*\{[^{}]*\}|\s*=\s*"[^"]*"/, put: [""] },
  { kind: "call", error: /member function|overloaded function/, find: /\.\w+\b(?!\s*\()/, put: ["$&()"] },
];

export const typos: Typos = {
  comment: "//",
  keywords: words(`int char float double long short unsigned void const static struct typedef enum if else for while do
    switch case default break continue return sizeof include define`),
  names: ["main", ...words(Object.values(ofC).join(" "))],
  unknownName: [
    /undefined reference to .([\w]+)/,
    /has no member(?: named)? .(\w+)/,
    /.(\w+). (?:was not declared|has not been declared|does not name a type|is not a member|undeclared|in namespace)/,
    /(?:unknown type name|undeclared identifier|conflicting types for|no (?:member|template) named) .(\w+)/,
    /.std::(?:__cxx11::)?(\w+)[^’']*. has (?:initializer but )?incomplete type/,
  ],
  imports: importsOf(ofC, include),
  importsAfter: /^\s*#\s*include\b.*/gm,
  foreign: new Map([...foreignToBraces, ["print", "printf"], ["null", "NULL"], ["boolean", "bool"]]),
  declarations: ["int", "double"],
  remedies,
  maxRepairs: 40,
};

const inStd = importsOf(ofCpp, include);

export const cppTypos: Typos = {
  ...typos,
  keywords: [
    ...typos.keywords,
    ...words("bool auto class public private using namespace new delete template try catch throw"),
  ],
  names: [
    ...[...typos.names, ...inStd.keys()],
    ...words(
      "std size length empty push_back pop_back begin end front back first second substr insert erase clear push pop top at",
    ),
  ],
  imports: new Map([
    ...typos.imports,
    ...[...inStd].map(([name, lines]): [string, string[]] => [name, [...lines, "using namespace std;"]]),
  ]),
  foreign: new Map([
    ...typos.foreign,
    ["String", "string"],
    ["append", "push_back"],
    ["push", "push_back"],
    ["length", "size"],
  ]),
  maxRepairs: 14,
};
