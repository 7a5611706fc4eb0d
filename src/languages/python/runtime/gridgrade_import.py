"""Imports a module whose main program has no guard. That program's statements still run, since they may also set up
what its functions need. But what they print is dropped, and each is given up where it first asks for input.
"""
import ast
import io
import os
import sys
from importlib.machinery import SourceFileLoader

STOP = "__gridgrade_stop__"


class Stop(BaseException):
    pass


class NoInput(io.RawIOBase):
    def readable(self):
        return True

    def readinto(self, buffer):
        raise Stop


def let_stop_through(tree):
    """A loop that asks again after any error would never end."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            handler = ast.ExceptHandler(ast.Name(STOP, ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, ast.copy_location(handler, node))
    ast.fix_missing_locations(tree)


def run_quietly(code, names, errors):
    """Returns whether the code came to its end. `errors` are those that only stop it."""
    streams = sys.stdin, sys.stdout
    sys.stdin = io.TextIOWrapper(io.BufferedReader(NoInput()), "utf-8")
    sys.stdout = open(os.devnull, "w", encoding="utf-8")
    try:
        exec(code, names)
        return True
    except (Stop, SystemExit, *errors):
        return False
    finally:
        sys.stdin, sys.stdout = streams


def run_module(path, names, main_lines):
    with open(path, "rb") as source:
        tree = ast.parse(source.read(), path)
    flags = compile(tree, path, "exec", dont_inherit=True).co_flags & __import__("__future__").annotations.compiler_flag
    let_stop_through(tree)
    names[STOP] = Stop
    is_whole = True
    for statement in tree.body:
        is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        # Compiled alone, any string would become the module's docstring.
        if is_text and statement is not tree.body[0]:
            continue
        code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
        defines = isinstance(statement, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom))
        # What follows a statement that was given up may need the value that it would have read.
        if not defines and (statement.lineno in main_lines or not is_whole):
            # A function may need what is assigned, and would then fail with an error that hides this one.
            errors = () if is_whole and isinstance(statement, ast.Assign) else (Exception,)
            is_whole = run_quietly(code, names, errors) and is_whole
        else:
            exec(code, names)


class Quiet:
    def __init__(self, main_lines):
        """`main_lines` has the lines at which the main program's statements start, by the name of their file."""
        self.main_lines = main_lines

    def __enter__(self):
        plainly = self.plainly = SourceFileLoader.exec_module
        library = os.path.dirname(os.__file__)

        def exec_module(loader, module):
            lines = self.main_lines.get(os.path.basename(loader.path))
            if lines is None or loader.path.startswith(library):
                return plainly(loader, module)
            run_module(loader.path, vars(module), lines)

        SourceFileLoader.exec_module = exec_module

    def __exit__(self, *error):
        SourceFileLoader.exec_module = self.plainly
