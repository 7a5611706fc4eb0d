"""Runs files of tests through unittest or pytest, and reports on each as ../../README.md describes.

Arguments: the framework, the files, one to a line, the submission's folder, and the instructor's files in that.
With GRIDGRADE_SUITE, they are part of a suite whose top is the working directory.
"""
import gc
import os
import sys

# A framework leaves no garbage as it is loaded, and looking for some takes a tenth of a run.
gc.disable()
framework, lines, home, *given = sys.argv[1:]
test_files = lines.split("\n")
test_file = test_files[0]
# No file of the student's may stand in for a part of the framework.
whole_path = sys.path[:]
sys.path[:] = [folder for folder in sys.path if not folder.startswith(home)]

import ast
import base64
import importlib
import io
import re
import traceback
import unittest
from unittest import TestCase

sys.path.insert(0, os.path.dirname(__file__))
import suite_support as suite
from fair_play import Referee

del sys.path[0], sys.modules["fair_play"], sys.modules["suite_support"]
is_suite = os.environ.pop("GRIDGRADE_SUITE", None)
referee = Referee(test_files, home, given)
# Importing __main__ must not lead a program to the reports.
runner, sys.modules["__main__"] = sys.modules["__main__"], type(sys)("__main__")

DEBIAN_PACKAGES = "/usr/lib/python3/dist-packages"
# They serve a person at a terminal, and each takes time to start.
NEEDLESS_PLUGINS = "cacheprovider faulthandler freeze_support junitxml pastebin setuponly setupplan stepwise".split()
keyboard, screen = sys.stdin, os.dup(1)
secret, *wanted = keyboard.readline().split()
sys.stdin = sys.__stdin__ = open(os.devnull)
sys.argv = [test_file]
is_listing = wanted == ["?"]
# The name under which each test that is asked for is reported.
names = {}


def report(kind, name="", text=""):
    if not sys.__stdout__.closed:
        sys.__stdout__.flush()
    encoded = base64.b64encode(text.encode("utf-8", "replace")).decode()
    os.write(screen, f"\n{secret} {kind} {name} {encoded}\n".encode())
    keyboard.readline()


def report_exception(name, error, failures=AssertionError, label=""):
    """`label` says which of a test's sets of arguments it is about."""
    if isinstance(error, failures):
        report("fail", name, (label[:300] + (str(error) or "An assert failed."))[:2000])
    elif isinstance(error, SystemExit):
        report("exit", name)
    else:
        report("error", name, "".join(traceback.format_exception(type(error), error, error.__traceback__))[-8000:])


def report_start(name):
    referee.start_test()
    report("start", name)


def report_end(name, test, function):
    objection = referee.objection(test)
    earned = suite.share_earned(function)
    if objection:
        report("fail", name, objection)
    elif earned is not None:
        report("score", name, str(earned))
    report("end", name)


def open_folder():
    """Lets the student's modules be found, even under the name of one that the framework has loaded."""
    referee.begin(Reporter)
    gc.freeze()
    gc.enable()
    sys.path[:] = whole_path + [folder for folder in sys.path if folder not in whole_path]
    if is_suite:
        sys.path.insert(1, os.getcwd())
        suite.prepare(referee.is_given, lacks_program=is_listing and "GRIDGRADE_STAND_IN" in os.listdir())
    for name in [name for folder in sys.path[: 2 if is_suite else 1] for name in os.listdir(folder)]:
        module = name[:-3] if name.endswith(".py") else None
        if module not in ("unittest", "pytest", "os", "sys", "io", "__main__"):
            sys.modules.pop(module, None)
            referee.modules.pop(module, None)


def choose(tests):
    """Names each of some (key, file, method's name, has parameters), and keeps those that are asked for."""
    counts = {}
    for key, file, method, has_parameters in tests:
        method = f"{os.path.basename(file)}/{method}" if is_suite else method
        method = re.sub(r"[\s#%]", lambda match: "%%%02X" % ord(match[0]), method)
        counts[method] = counts.get(method, 0) + 1
        name = f"{method}#{counts[method]}" if has_parameters or counts[method] > 1 else method
        if is_listing or name in wanted or method in wanted:
            names[key] = name if is_listing or name in wanted else method


def report_found(name, title, owner, function, own_name, skipped, marks=None):
    report("found", name, title)
    for kind, text in {**suite.facts_about(owner, function, own_name), **(marks or {})}.items():
        report(kind, name, str(text))
    if skipped is not None:
        report("off", name, skipped)


def method_of(test):
    return getattr(test, getattr(test, "_testMethodName", ""), None)


def name_of(test):
    if isinstance(test, TestCase):
        return names.get(id(test), "")
    # It stands for setting up a class or the module, as in "setUpClass (module.Class)".
    found = re.search(r"Class \(.*\.(\w+)\)", str(test))
    if not found or len(test_files) > 1:
        return ""
    return f"{os.path.basename(test_file)}/{found[1]}" if is_suite else found[1]


def has_skip_mark(*class_and_method):
    return any(getattr(each, "__unittest_skip__", False) for each in class_and_method)


class Reporter(unittest.TestResult):
    def startTest(self, test):
        report_start(name_of(test))

    def stopTest(self, test):
        report_end(name_of(test), test, method_of(test))

    def addError(self, test, error):
        report_exception(name_of(test), error[1])

    addFailure = addError

    def addSubTest(self, test, part, error):
        if error:
            report_exception(name_of(test), error[1], label=f"With {str(part)[len(str(test)):].strip()}: ")

    def addSkip(self, test, reason):
        test = getattr(test, "test_case", test)
        report("off" if has_skip_mark(test, method_of(test)) else "skip", name_of(test), reason)

    def addUnexpectedSuccess(self, test):
        report("fail", name_of(test), "It was expected to fail.")


def tests_in(tests):
    for each in tests:
        yield from tests_in(each) if isinstance(each, unittest.TestSuite) else [each]


def run_unittest():
    open_folder()
    try:
        stems = [os.path.splitext(os.path.basename(file))[0] for file in test_files]
        modules = [importlib.import_module(f"{__package__}.{stem}" if __package__ else stem) for stem in stems]
    except Exception as error:
        report_exception("", error)
        return True
    referee.restore()
    for module in modules:
        referee.watch_tests(module)
    report("loaded")
    found = []
    for file, module in zip(test_files, modules):
        own = list(tests_in(unittest.defaultTestLoader.loadTestsFromModule(module)))
        choose((id(test), file, f"{type(test).__name__}.{test._testMethodName}", False) for test in own)
        found += own
    if not is_listing:
        unittest.TestSuite(test for test in found if id(test) in names).run(Reporter())
    for test in found if is_listing else []:
        own_name, method = test._testMethodName, method_of(test)
        title = test.shortDescription() or f"{own_name} in {type(test).__name__}"
        report_found(name_of(test), title, type(test), method, own_name, suite.why_skipped(type(test), method))
    return True


def refuse_pytest(why):
    """pytest has failed by itself, as one that is older than its Python does."""
    version = "%d.%d" % sys.version_info[:2]
    report("unavailable", text=f"pytest {why} on Python {version} here. Install it for that Python: pip install --upgrade pytest.")


def lies_in_pytest(error):
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    return not isinstance(error, SyntaxError) and not any(file.startswith(home) for file in files)


def run_pytest():
    # Debian's pytest is plain Python, and so may serve an interpreter that has none of its own.
    sys.path.append(DEBIAN_PACKAGES)
    try:
        import pytest
        from _pytest.assertion import rewrite

        rewrite_asserts, sample = rewrite.rewrite_asserts, b"assert len('a') == 1"
        tree = ast.parse(sample)
        rewrite_asserts(tree, sample)
        compile(tree, "sample", "exec")
    except Exception as error:
        if isinstance(error, ImportError) and error.name == "pytest":
            report("unavailable", text="pytest is not installed here. Install the package python3-pytest, or pip install pytest.")
        else:
            refuse_pytest("does not work")
        return False
    if not pytest.__file__.startswith(DEBIAN_PACKAGES):
        sys.path.remove(DEBIAN_PACKAGES)

    def rewrite_and_instrument(tree, source, path=None, *arguments, **settings):
        # In this order, pytest's messages show the test's own words.
        rewrite_asserts(tree, source, path, *arguments, **settings)
        if path and referee.is_given(path):
            referee.instrument(tree, path)

    rewrite.rewrite_asserts = rewrite_and_instrument

    def name_of_item(node_id):
        return names.get(node_id, "")

    def list_item(item):
        from _pytest.skipping import evaluate_skip_marks, evaluate_xfail_marks

        owner, function = getattr(item, "cls", None), getattr(item, "obj", None)
        skip = evaluate_skip_marks(item)
        skipped = skip.reason if skip else suite.why_skipped(owner, function)
        lenient = evaluate_xfail_marks(item)
        if lenient and not lenient.strict and skipped is None:
            skipped = "it is marked xfail, and so cannot fail"
        title = f"{item.name} in {owner.__name__ if owner else os.path.basename(test_file)[:-3]}"
        own_name = getattr(item, "originalname", item.name)
        report_found(name_of_item(item.nodeid), title, owner or item.module, function, own_name, skipped, suite.marks_of(item))

    class Plugin:
        has_loaded = has_opened = False
        instance = function = None

        def pytest_configure(self, config):
            for mark in suite.MARKS:
                config.addinivalue_line("markers", mark)
            if is_listing and not suite.is_collected(test_file, config):
                report("unasked", text="pytest's configuration leaves it out")

        def pytest_sessionstart(self):
            sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__

        @pytest.hookimpl(hookwrapper=True)
        def pytest_load_initial_conftests(self):
            if not self.has_opened:
                open_folder()
            self.has_opened = True
            failure = (yield).excinfo
            if failure:
                self.has_loaded = True
                report_exception("", failure[1].__cause__ or failure[1])

        @pytest.hookimpl(hookwrapper=True)
        def pytest_collection_modifyitems(self, items):
            # Parameters are numbered before the suite's own hooks can shuffle them, and chosen after those have run.
            paths = [item.nodeid.split("[")[0].split("::") for item in items]
            choose((item.nodeid, path[0], ".".join(path[1:]), hasattr(item, "callspec")) for item, path in zip(items, paths))
            yield
            items[:] = [item for item in items if item.nodeid in names]
            referee.restore()
            if is_listing:
                self.has_loaded = True
                while items:
                    list_item(items.pop(0))
            if items:
                for module in {getattr(item, "module", None) for item in items} - {None}:
                    referee.watch_tests(module)
                self.has_loaded = True
                report("loaded")

        def pytest_exception_interact(self, node, call):
            if isinstance(node, pytest.Collector):
                self.has_loaded = True
                error = call.excinfo.value.__cause__ or call.excinfo.value
                if lies_in_pytest(error) and not referee.objection() and not is_listing:
                    refuse_pytest(f"cannot load the tests ({type(error).__name__})")
                report_exception("", error)

        def pytest_internalerror(self, excinfo):
            if lies_in_pytest(excinfo.value) and not self.has_loaded and not referee.objection():
                refuse_pytest("does not work")

        def pytest_runtest_logstart(self, nodeid):
            report_start(name_of_item(nodeid))

        def pytest_runtest_logfinish(self, nodeid):
            report_end(name_of_item(nodeid), self.instance, self.function)

        @pytest.hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_runtest_makereport(self, item, call):
            result, name = (yield).get_result(), name_of_item(item.nodeid)
            if call.when == "setup":
                self.instance, self.function = getattr(item, "instance", None), getattr(item, "obj", None)
            error = call.excinfo and call.excinfo.value
            is_marked_to_fail = hasattr(result, "wasxfail") and item.get_closest_marker("xfail")
            if result.passed or is_marked_to_fail:
                return
            if "async def function" in str(error):
                report("unavailable", text="pytest has no plugin for async tests here. Install pytest-asyncio.")
            elif result.skipped:
                is_marked = call.when == "setup" and any(mark.name.startswith("skip") for mark in item.iter_markers())
                is_off = is_marked or has_skip_mark(item.cls, item.obj)
                report("off" if is_off else "skip", name, str(error or ""))
            elif type(error).__name__ == "FixtureLookupError":
                report("unavailable", text=f"pytest has no fixture {error.argname} here. Provide the file that defines it.")
            else:
                arguments = ", ".join(f"{key}={value!r}" for key, value in getattr(getattr(item, "callspec", None), "params", {}).items())
                failures = (AssertionError, pytest.fail.Exception)
                report_exception(name, error or AssertionError(result.longrepr), failures, arguments and f"With {arguments}: ")

    plugin, folder = Plugin(), os.path.dirname(test_file)
    # pytest keeps the stream that it finds for its own summary, which is not the program's output.
    sys.stdout = open(os.devnull, "w")
    settings = [] if is_suite else ["-c", os.devnull, "--rootdir", folder]
    arguments = [*settings, "--confcutdir", home, *(f"-pno:{name}" for name in NEEDLESS_PLUGINS), "-s", "--tb=no", "--maxfail=0", *test_files]
    try:
        # The suite's own options may be for a plugin that is not here, such as one that measures coverage.
        for overrides in ([], ["-o", "addopts="]):
            sys.stderr = complaint = io.StringIO()
            if pytest.main([*overrides, *arguments], plugins=[plugin]) != pytest.ExitCode.USAGE_ERROR or plugin.has_loaded:
                break
        else:
            report("unavailable", text=f"pytest cannot use the suite's configuration. {complaint.getvalue().strip()[:300]}")
    finally:
        if not plugin.has_opened:
            refuse_pytest("does not start")
    return plugin.has_loaded


# A file may call this without a guard, and would then run its tests as it is loaded.
unittest.main = lambda *arguments, **settings: None
if run_pytest() if framework == "pytest" else run_unittest():
    report("done")
