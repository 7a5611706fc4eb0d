"""Carries out the calls of one test on a student's functions. src/languages/README.md has the form of both.

A beginner may reuse any name, so this imports only what Python has loaded already.
"""
import _ast
import _frozen_importlib_external as importing
import builtins
import os
import sys

CLOSINGS = {"l": list, "u": tuple, "e": set, "m": dict}
MAX_DEPTH = 50
DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef, _ast.Import, _ast.ImportFrom)
READING = {"input", "stdin", "fileinput", "getpass"}
Code = type(compile("", "", "exec"))


class Refusal(BaseException):
    """Its arguments are the letter of the reply, and the name that it is about."""


def read(words):
    word = next(words)
    letter, rest = word[0], word[1:]
    if letter == "s":
        return bytes.fromhex(rest).decode()
    if letter in "id":
        return int(rest) if letter == "i" else float(rest)
    if letter in "ntf":
        return {"n": None, "t": True, "f": False}[letter]
    return (letter, *[read(words) for _ in range(int(rest))])


def encoded(value, depth=0):
    if value is None or value is True or value is False:
        return "n" if value is None else "t" if value else "f"
    if isinstance(value, str):
        return "s" + str.encode(value, "utf-8", "replace").hex()
    if isinstance(value, (int, float)):
        return "i" + int.__repr__(value) if isinstance(value, int) else "d" + float.__repr__(value)
    if depth > MAX_DEPTH:
        return "o2 s s2e2e2e"
    for letter, kinds in (("l", list), ("u", tuple), ("e", (set, frozenset)), ("m", dict)):
        if isinstance(value, kinds):
            items = [encoded(each, depth + 1) for each in (value.items() if letter == "m" else value)]
            return " ".join([letter + str(len(items)), *items])
    if type(value).__module__ == "numpy":
        return encoded(value.tolist(), depth + 1)
    return "o2 %s %s" % (encoded(type(value).__name__), encoded(repr(value)))


def reply(*words):
    sys.__stdout__.closed or sys.__stdout__.flush()
    rest = ("\1GG " + " ".join(words) + "\n").encode()
    while rest:
        rest = rest[os.write(1, rest) :]


def names_in(code):
    return set(code.co_names).union(*[names_in(each) for each in code.co_consts if isinstance(each, Code)])


def statements_of(path):
    """A file's statements, less those that try its functions out or talk to a person. Each says whether it defines."""
    with open(path, "rb") as source:
        tree = compile(source.read(), path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    flags, compiled = 0, []
    for node in tree.body:
        code = compile(_ast.Module([node], []), path, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & 0x1100000 if getattr(node, "module", "") == "__future__" else 0
        compiled.append((node, code, names_in(code)))
    reading = set(READING)
    for _ in compiled:
        more = {node.name for node, _, names in compiled if names & reading and hasattr(node, "name")}
        if more <= reading:
            break
        reading |= more

    def is_main(node, names):
        called = getattr(getattr(getattr(node, "value", None), "func", None), "id", "")
        return isinstance(node, _ast.Assert) or called in ("print", "main") or not names.isdisjoint(reading)

    is_definition = lambda node: isinstance(node, DEFINITIONS)
    return [(code, is_definition(node)) for node, code, names in compiled if is_definition(node) or not is_main(node, names)]


def plain(name):
    return name[:1] + name[1:].replace("_", "").lower()


def spelling_of(name, names):
    return name if name in names else next((each for each in names if plain(each) == plain(name)), None)


def trace_of(error):
    lines, frames = ["Traceback (most recent call last):"], error.__traceback__
    while frames:
        lines.append('  File "%s", line %d' % (frames.tb_frame.f_code.co_filename, frames.tb_lineno))
        frames = frames.tb_next
    return "\n".join([lines[0], *lines[1:][-30:], "%s: %s" % (type(error).__name__, str(error).split("\n")[0])])


class Runner:
    def __init__(self, paths, package, holders):
        """A supervisor does this once. `holders` are the files in which functions are looked for."""
        self.statements = {path: statements_of(path) for path in paths}
        self.package, self.holders = package, holders
        self.variables, self.spaces, self.errors = {}, [], {}

    def load(self, module, path):
        """An error outside the definitions may be the main program's. It counts only if a function misses its variable."""
        for code, is_definition in self.statements[path]:
            try:
                exec(code, vars(module))
            except BaseException as error:
                if is_definition:
                    raise
                self.errors.update({name: error for name in code.co_names if name not in self.errors})

    def load_all(self):
        plainly = importing.SourceFileLoader.exec_module
        importing.SourceFileLoader.exec_module = lambda loader, module: (
            self.load(module, loader.path) if loader.path in self.statements else plainly(loader, module)
        )
        for path in self.holders:
            name = ".".join(filter(None, [self.package, os.path.splitext(os.path.basename(path))[0]]))
            module = sys.modules.get(name)
            if getattr(module, "__file__", None) != path:
                module = type(sys)(name)
                module.__file__, module.__package__ = path, self.package
                sys.modules.setdefault(name, module)
                self.load(module, path)
            self.spaces.append(vars(module))

    def find(self, name):
        for space in self.spaces:
            own = spelling_of(name, space)
            if own is not None:
                return space[own]
        raise Refusal("m", name)

    def call(self, name, function, arguments):
        if not callable(function):
            raise Refusal("m", name)
        try:
            return function(*arguments)
        except TypeError as error:
            # With no frame but this one, the function was never entered.
            if error.__traceback__.tb_next is None and "argument" in str(error):
                raise Refusal("w", name) from None
            raise

    def run_python(self, source):
        try:
            code = compile(source, "<test>", "eval")
        except SyntaxError:
            code = compile(source + "\n", "<test>", "exec")
        for name in names_in(code) - set(self.variables):
            own = [space[each] for space in self.spaces for each in [spelling_of(name, space)] if each]
            if own:
                self.variables[name] = own[0]
        try:
            return eval(code, self.variables)
        except NameError as error:
            name = (str(error).split("'") + [""])[1]
            if error.__traceback__.tb_next.tb_next is None and not hasattr(builtins, name):
                raise Refusal("m", name) from None
            raise

    def value_of(self, node):
        if not isinstance(node, tuple):
            return node
        letter, *parts = node
        parts = [self.value_of(each) for each in parts]
        if letter in CLOSINGS:
            return CLOSINGS[letter](parts)
        name, *parts = parts
        if letter == "=":
            self.variables[name] = parts[0]
            return None
        if letter in "vp":
            return self.variables[name] if letter == "v" else self.run_python(name)
        if letter == "c":
            return self.call(name, self.find(name), parts)
        own = spelling_of(name, dir(parts[0]))
        if own is None and hasattr(parts[0], "__dict__") and not hasattr(parts[0], name):
            raise Refusal("m", name)
        member = getattr(parts[0], own or name)
        return member if letter == "a" else self.call(name, member, parts[1:])

    def cause_of(self, error):
        name = (str(error).split("'") + [""])[1] if isinstance(error, NameError) else None
        return self.errors.get(name, error)

    def __call__(self):
        _, *statements = read(iter(sys.stdin.read().split()))
        getattr(sys, "set_int_max_str_digits", int)(0)
        sys.setrecursionlimit(sys.getrecursionlimit() + 4)
        self.load_all()
        reply("b")
        for statement in statements:
            try:
                reply("r", encoded(self.value_of(statement)))
            except Refusal as refusal:
                reply(refusal.args[0], encoded(refusal.args[1]))
                break
            except BaseException as error:
                error = self.cause_of(error)
                types = [kind.__name__ for kind in type(error).__mro__]
                reply("x", encoded(types), encoded(str(error)), encoded(trace_of(error)))
        os._exit(0)
