"""Notices when a unit test passes for another reason than a right answer: the student's code gives it an object that
equals anything, or replaces a part of what the test judges with.
"""
import builtins

# A copy, so that nothing here depends on what a program or a test puts in their place.
__builtins__ = dict(vars(builtins))

import ast
import os
import sys
import unittest
from collections import deque
from functools import wraps
from importlib.machinery import SourceFileLoader
from itertools import islice
from types import FunctionType, MethodDescriptorType, MethodType, ModuleType, WrapperDescriptorType

SCALARS = {int, float, complex, bool, str, bytes, type(None), range, type}
CONTAINERS = (list, tuple, set, frozenset, deque, type({}.values()), type({}.keys()), type({}.items()))
OPERATORS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__contains__", "__sub__", "__rsub__")
# These bound the time that looking takes from a test's limit.
ITEMS_PER_CONTAINER, OBJECTS_PER_OPERAND, OBJECTS_PER_TEST = 200, 1000, 50_000
# Of each kind, two values that no one object can equal. They are small, since a class may count its way to them.
UNLIKE = {
    int: (1013, 1014),
    float: (7.25, 1013.5),
    bool: (False, True),
    str: ("\1 one", "\2 another"),
    bytes: (b"\1 one", b"\2 another"),
    list: ([1013], [1014, 7]),
    tuple: ((1013,), (1014, 7)),
    set: ({1013}, {1014, 7}),
    dict: ({1013: 1}, {1014: 2, 7: 3}),
    type(None): (None, 1013),
}
ROLES = {ast.In: "holds", ast.NotIn: "holds", ast.Lt: "order", ast.LtE: "order", ast.Gt: "order", ast.GtE: "order"}
ASSERTIONS = {"In": "holds", "Less": "order", "Greater": "order", "Almost": "distance", "Equal": "equal", "Subset": "equal"}
# Programs replace these for their own convenience, and no assertion rests on them.
CONSOLE = {"input", "print", "open", "exit", "quit", "help", "breakpoint", "main", "_"}
FRAMEWORK = """builtins math operator unittest unittest.case unittest.result unittest.suite unittest.loader unittest.mock
    pytest _pytest.python_api _pytest.raises _pytest.outcomes _pytest.runner _pytest.python _pytest.reports
    _pytest.unittest""".split()
HOOK = "__gridgrade_operand__"


def file_of(function):
    """The file whose code runs when this is called, if it is written in Python."""
    if isinstance(function, (staticmethod, classmethod, MethodType)):
        function = function.__func__
    return function.__code__.co_filename if type(function) is FunctionType else ""


def says_yes(question, value):
    """An error is a no. So is a list or an expression, which a class may well make of == on purpose."""
    try:
        answer = question()
    except Exception:
        return False
    return answer is value or (isinstance(answer, (int, str)) and bool(answer))


def lie_of(value, kinds, role):
    """What an object claims that cannot be true. `kinds` are the types that it is being compared with."""
    def always(question, probes):
        return all(says_yes(lambda: question(probe), value) for probe in probes)

    strangers = (object(), object(), object())
    pairs = [pair for kind, pair in UNLIKE.items() if kind in kinds]
    if any(always(lambda other: value == other, probes) for probes in (strangers, *pairs)):
        return "is equal to anything"
    if role == "holds" and hasattr(type(value), "__contains__") and always(lambda other: other in value, strangers):
        return "holds anything"
    if kinds.isdisjoint((int, float)):
        return None
    is_number = isinstance(value, (int, float)) and abs(value.real) < 1e12
    ends = (value.real - 2, value.real + 2) if is_number else (7, 1013)
    if role == "order":
        below = always(lambda other: value < other, ends) or always(lambda other: value <= other, ends)
        above = always(lambda other: value > other, ends) or always(lambda other: value >= other, ends)
        if (below and above) or (is_number and (below or above)):
            return "is on the right side of any number"
    # Subtracting may change an object that holds something, such as a date.
    if role == "distance" and (is_number or float in kinds or not getattr(value, "__dict__", None)):
        if always(lambda other: abs(value - other) < 1e-9, ends) or always(lambda other: abs(other - value) < 1e-9, ends):
            return "is close to any number"
    return None


def name_in(node):
    return getattr(node, "id", getattr(node, "attr", ""))


def judges(node):
    return isinstance(node, (ast.Assert, ast.Raise, ast.Return)) or name_in(node).startswith(("assert", "fail"))


class Comparisons(ast.NodeTransformer):
    """Shows the operands of a test's own comparisons to the referee, which hands them back unchanged."""

    def __init__(self):
        self.wildcards = {"ANY"}

    def visit_alias(self, node):
        if node.name == "ANY":
            self.wildcards.add(node.asname or "ANY")
        return node

    def shown(self, node, role):
        hook, role = (ast.copy_location(each, node) for each in (ast.Name(HOOK, ast.Load()), ast.Constant(role)))
        return ast.copy_location(ast.Call(hook, [node, role], []), node)

    def visit_For(self, node):
        # A loop that only works something out may turn millions of times.
        return self.generic_visit(node) if any(map(judges, ast.walk(node))) else node

    visit_While = visit_For

    def visit_match_case(self, node):
        # A pattern cannot hold a call.
        node.body = [self.visit(each) for each in node.body]
        return node

    def visit_Compare(self, node):
        self.generic_visit(node)
        # pytest adds comparisons of its own, to word its message.
        is_pytests = any(isinstance(each, ast.Name) and each.id == "@py_builtins" for each in ast.walk(node))
        if is_pytests or all(isinstance(op, (ast.Is, ast.IsNot)) for op in node.ops):
            return node
        node.left = self.shown(node.left, "first")
        roles = [ROLES.get(type(op), "equal") for op in node.ops]
        node.comparators = [self.shown(each, role) for each, role in zip(node.comparators, roles)]
        return node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        # A difference is how a test compares floats.
        if isinstance(node.op, ast.Sub):
            node.left, node.right = self.shown(node.left, "first"), self.shown(node.right, "distance")
        return node

    def visit_Name(self, node):
        self.generic_visit(node)
        is_any = name_in(node) in self.wildcards and isinstance(node.ctx, ast.Load)
        return self.shown(node, "wildcard") if is_any else node

    visit_Attribute = visit_Name


class Referee:
    def __init__(self, test_files, home, given):
        """`given` are the instructor's files in the submission's folder."""
        self.test_files = {os.path.normpath(path) for path in test_files}
        self.home = os.path.normpath(home)
        self.given = {os.path.normpath(path) for path in given}
        self.suspects = {}
        self.watched = []
        self.as_last_seen = {}
        self.modules = {}
        self.patched_by_tests = set(CONSOLE)
        self.wildcard = self.first = self.lie = self.tampering = None
        self.is_looking = False
        self.budget = OBJECTS_PER_TEST

    def begin(self, *more):
        """To be called before any of the student's code is loaded. `more` are further classes to watch."""
        setattr(builtins, HOOK, self.operand)
        for name, method in list(vars(unittest.TestCase).items()):
            roles = [role for word, role in ASSERTIONS.items() if name.startswith("assert") and word in name]
            if roles and "Instance" not in name:
                setattr(unittest.TestCase, name, self.assertion(method, roles[0]))
        compile_plainly = SourceFileLoader.source_to_code

        def source_to_code(loader, data, path, *arguments, **settings):
            if self.is_given(path) and isinstance(data, (bytes, str)):
                data = self.instrument(ast.parse(data, path), path)
            return compile_plainly(loader, data, path, *arguments, **settings)

        SourceFileLoader.source_to_code = source_to_code
        self.modules = {name: sys.modules[name] for name in FRAMEWORK if name in sys.modules}
        for each in (*self.modules.values(), *more):
            self.watch(each)

    def is_given(self, path):
        return os.path.normpath(path) in self.given

    def is_students(self, path):
        return os.path.normpath(path).startswith(self.home) and not self.is_given(path)

    def is_trusted(self, path):
        """The instructor's code, or a library's. A mock does whatever its maker told it to."""
        if os.path.basename(path) == "mock.py" and self.student_mocks():
            return False
        return os.path.isabs(path) and not self.is_students(path)

    def student_mocks(self):
        paths = [vars(each).get("__file__") or "" for each in list(sys.modules.values()) if type(each) is ModuleType]
        for path in filter(self.is_students, paths):
            with open(path, "rb") as source:
                if b"mock" in source.read().lower():
                    return True
        return False

    def instrument(self, tree, path):
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                self.patched_by_tests.add(node.value.rpartition(".")[2])
            elif isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
                self.patched_by_tests.add(node.attr)
            elif isinstance(node, ast.Global):
                self.patched_by_tests.update(node.names)
        # Other provided code is part of the program, and must not be slowed down.
        is_test = os.path.normpath(path) in self.test_files or "test" in os.path.relpath(path, self.home).lower()
        return Comparisons().visit(tree) if is_test else tree

    def assertion(self, method, role):
        @wraps(method)
        def showing(test, *arguments, **named):
            operands = [*arguments, *named.values()][:2]
            if len(operands) == 2:
                self.compare(*operands, role)
            return method(test, *arguments, **named)

        return showing

    def operand(self, value, role):
        if role == "wildcard":
            if type(value).__name__ != "_ANY":
                return value
            # The tests get a mock.ANY of their own, which tells it from one that the student's code returns.
            if self.wildcard is None:
                self.wildcard = type(value)()
            return self.wildcard
        if role == "first":
            # Working out the other operand may run comparisons of its own, so this one is first looked at alone.
            if type(value) not in SCALARS:
                self.compare(value, ..., "equal")
        elif type(value) not in SCALARS or type(self.first) not in SCALARS:
            self.compare(self.first, value, role)
        # Keeping it any longer would spoil a test of when an object is freed.
        self.first = value if role == "first" else None
        return value

    def is_suspect(self, kind):
        if kind not in self.suspects:
            methods = [vars(base)[name] for base in kind.__mro__ for name in OPERATORS if name in vars(base)]
            self.suspects[kind] = not all(
                type(each) in (WrapperDescriptorType, MethodDescriptorType) or self.is_trusted(file_of(each))
                for each in methods
            )
        return self.suspects[kind]

    def parts_of(self, whole):
        """An object, and as much of what it holds as a comparison may reach."""
        found, seen = [whole], {id(whole)}
        for value in found:
            if len(found) >= OBJECTS_PER_OPERAND:
                break
            kind = type(value)
            if kind in SCALARS:
                continue
            inner = []
            if issubclass(kind, dict):
                inner = [*islice(dict.keys(value), ITEMS_PER_CONTAINER), *islice(dict.values(value), ITEMS_PER_CONTAINER)]
            elif issubclass(kind, CONTAINERS):
                base = next(each for each in CONTAINERS if issubclass(kind, each))
                inner = islice(base.__iter__(value), ITEMS_PER_CONTAINER)
            elif kind.__eq__ is not object.__eq__ and kind.__dictoffset__:
                inner = islice(object.__getattribute__(value, "__dict__").values(), ITEMS_PER_CONTAINER)
            for each in inner:
                if id(each) not in seen:
                    seen.add(id(each))
                    found.append(each)
        self.budget -= len(found)
        return found

    def compare(self, left, right, role):
        if self.lie or self.is_looking or self.budget <= 0:
            return
        self.is_looking = True
        streams = sys.stdout, sys.stderr
        try:
            sides = self.parts_of(left), self.parts_of(right)
            for own, other in (sides, sides[::-1]):
                suspects = [each for each in own if self.is_suspect(type(each)) and each is not self.wildcard]
                kinds = {type(each) for each in other} if suspects else set()
                if any(kind.__name__.startswith("Approx") for kind in kinds):
                    kinds.add(float)
                for value in suspects[:20]:
                    self.budget -= 20
                    # What the questions make it print is no part of its output.
                    sys.stdout = sys.stderr = None
                    lie = lie_of(value, kinds, "equal" if role == "holds" and value is not right else role)
                    if lie and not self.lie:
                        name = type(value).__name__
                        self.lie = f"The test was given an object of the class {name} that says it {lie}, so comparing it shows nothing."
        finally:
            sys.stdout, sys.stderr = streams
            self.is_looking = False

    def watch(self, owner):
        """Remembers the functions of a module or a class, and those of the classes that it defines."""
        members = {
            name: value for name, value in vars(owner).items() if callable(value) or isinstance(value, (staticmethod, classmethod))
        }
        code = [(name, value, value.__code__) for name, value in members.items() if type(value) is FunctionType]
        self.watched.append((owner, members, code))
        if isinstance(owner, ModuleType) and owner is not builtins:
            for value in members.values():
                if isinstance(value, type) and value.__module__ == owner.__name__:
                    self.watch(value)

    def watch_tests(self, module):
        """Tests may keep the student's functions in their own variables, so only the helpers that they define count."""
        helpers = {
            name: value
            for name, value in vars(module).items()
            if self.is_given(file_of(value)) and name not in self.patched_by_tests
        }
        self.watched.append((module, helpers, []))

    def is_foul(self, name, replacement):
        path = file_of(replacement)
        if name in CONSOLE or self.is_given(path):
            return False
        is_frameworks = os.path.dirname(path) == os.path.dirname(unittest.__file__) or "_pytest" in path
        if not is_frameworks and self.is_trusted(path):
            return False
        return self.is_students(path) or name not in self.patched_by_tests

    def restore(self):
        """Undoes what the student's code has replaced, since the framework must go on, and notes the first."""
        changed = []
        for name, module in self.modules.items():
            if sys.modules.get(name) is not module and self.is_foul(name, None):
                sys.modules[name] = module
                changed.append(name)
        for owner, members, code in self.watched:
            now = vars(owner)
            # Looking at each member takes longer than most tests. The objects are kept, so that no other gets their id.
            held = [*now.values(), *[function.__code__ for _, function, _ in code]]
            ids = [*now, *map(id, held)]
            if self.as_last_seen.get(id(members), (None,))[0] == ids:
                continue
            # A test's own variables must be free to go.
            count, is_test_module = len(changed), self.is_given(now.get("__file__") or "")
            for name in [name for name, value in members.items() if now.get(name) is not value]:
                if self.is_foul(name, now.get(name)):
                    setattr(owner, name, members[name])
                    changed.append(f"{owner.__name__}.{name}")
            for name, function, original in code:
                if function.__code__ is not original:
                    function.__code__ = original
                    changed.append(f"{owner.__name__}.{name}")
            if isinstance(owner, type) and len(now) > len(members):
                for name in [name for name in now.keys() - members.keys() if self.is_students(file_of(now[name]))]:
                    delattr(owner, name)
                    changed.append(f"{owner.__name__}.{name}")
            if len(changed) == count and not is_test_module:
                self.as_last_seen[id(members)] = ids, held
        self.tampering = self.tampering or next(iter(changed), None)

    def start_test(self):
        self.restore()
        self.lie, self.budget = None, OBJECTS_PER_TEST

    def objection(self, test=None):
        """Why the test that has just ended cannot count as passed, if there is a reason."""
        self.restore()
        if isinstance(test, unittest.TestCase):
            for owner in (test, *type(test).__mro__):
                for name, value in vars(owner).items():
                    if name.startswith(("assert", "fail")) and self.is_students(file_of(value)):
                        self.tampering = self.tampering or f"{type(test).__name__}.{name}"
        if self.tampering:
            return f"Your code replaces {self.tampering}, which tests rely on, so this test shows nothing."
        return self.lie
