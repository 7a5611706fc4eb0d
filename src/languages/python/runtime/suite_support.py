"""What a suite needs beyond its framework: Gradescope's library, a `python` command, and stand-ins to be listed with."""
import builtins
import fnmatch
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

POINTS = ("points", "weight", "score", "max_score")
MARKS = (*POINTS, "visibility", "hidden")
LIBRARIES = os.path.join(os.path.dirname(__file__), "gradescope")


class Unknown:
    """Stands for anything in a module that students are yet to write. A list of tests must not depend on what it holds."""

    def __getattr__(self, name):
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return Unknown()

    def __call__(self, *arguments, **named):
        return Unknown()

    def __mro_entries__(self, bases):
        return ()

    def __or__(self, other):
        return self

    __ror__ = __or__

    def __str__(self):
        raise TypeError("the names of the tests depend on the program")

    def __bool__(self):
        return True


class UnknownModule(ModuleType):
    def __getattr__(self, name):
        if name == "__all__":
            importer = sys._getframe(1)
            names = [each for each in importer.f_code.co_names if not each.lower().startswith(("_", "@", "test", "pytest"))]
            return [each for each in names if each not in importer.f_globals and not hasattr(builtins, each)]
        return getattr(Unknown(), name)


class StandIns:
    """Finds every module that the suite imports and that nothing else finds."""

    def __init__(self, is_given):
        self.is_given = is_given

    def find_spec(self, name, path=None, target=None):
        importer = sys._getframe(1)
        while importer and "importlib" in importer.f_code.co_filename:
            importer = importer.f_back
        if importer and self.is_given(importer.f_code.co_filename):
            return ModuleSpec(name, self, is_package=True)

    def create_module(self, spec):
        return UnknownModule(spec.name)

    def exec_module(self, module):
        pass


def prepare(is_given, lacks_program):
    sys.path.insert(0, LIBRARIES)
    for name in ("decorators", "files", "json_test_runner"):
        __import__(f"gradescope_utils.autograder_utils.{name}")
    sys.path.remove(LIBRARIES)
    if lacks_program:
        sys.modules["gridgrade_unknown"] = UnknownModule("gridgrade_unknown")
        sys.meta_path.append(StandIns(is_given))
    if os.name != "nt":
        # Tests start the program with `python` or `python3`, of which a machine may have neither.
        commands = os.path.join(os.environ.get("TMPDIR", "/tmp"), f"commands-{os.getpid()}")
        os.makedirs(commands, exist_ok=True)
        for name in ("python", "python3"):
            os.symlink(sys.executable, os.path.join(commands, name))
        os.environ["PATH"] = commands + os.pathsep + os.environ.get("PATH", os.defpath)


def why_skipped(*class_and_method):
    marked = [each for each in class_and_method if getattr(each, "__unittest_skip__", False)]
    return getattr(marked[0], "__unittest_skip_why__", "") if marked else None


def facts_about(owner, function, name):
    """What Gradescope's decorators say of a test, and where it is defined."""
    facts = {}
    if getattr(function, "__weight__", None) is not None:
        facts["points"] = function.__weight__
    visibility = getattr(function, "__visibility__", None) or getattr(owner, "__visibility__", None)
    if visibility or getattr(function, "__hide_errors__", None):
        facts["visibility"] = "hidden" if getattr(function, "__hide_errors__", None) else visibility
    home = next((each for each in getattr(owner, "__mro__", [owner]) if name in vars(each)), owner)
    is_class = isinstance(home, type)
    module = sys.modules.get(home.__module__) if is_class else home
    facts["place"] = f"{getattr(module, '__file__', '')}\n{home.__name__ + '.' if is_class else ''}{name}"
    return facts


def marks_of(item):
    facts = {}
    # The nearest mark comes first, and counts.
    for mark in reversed(list(item.iter_markers())):
        value = next(iter([*mark.args, *mark.kwargs.values()]), None)
        if mark.name in POINTS and isinstance(value, (int, float)):
            facts["points"] = value
        elif mark.name in ("visibility", "hidden"):
            facts["visibility"] = value if mark.name == "visibility" else "hidden"
    facts["tags"] = " ".join([item.nodeid, *(mark.name for mark in item.iter_markers())])
    return facts


def is_collected(path, config):
    """Whether pytest would take a file if it were not named. Its usual patterns leave out no file that has tests."""
    folders = [os.path.join(str(config.rootdir), each) for each in config.getini("testpaths")]
    patterns = config.getini("python_files")
    is_within = not folders or any(fnmatch.fnmatch(path, os.path.normpath(folder) + "*") for folder in folders)
    is_usual = patterns == ["test_*.py", "*_test.py"]
    return is_within and (is_usual or any(fnmatch.fnmatch(path, "*" + os.sep + each) for each in patterns))


def share_earned(function):
    """The part of its points that a test with partial credit has given itself."""
    score, weight = getattr(function, "__score__", None), getattr(function, "__weight__", None)
    if not isinstance(score, (int, float)) or not weight:
        return None
    del getattr(function, "__func__", function).__score__
    return round(score / weight, 9)
