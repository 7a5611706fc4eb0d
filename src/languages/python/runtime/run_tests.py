"""Runs a file of tests through unittest or pytest, and reports on each as ../../README.md describes.

Arguments: the framework, the file, and the submission's folder.
"""
import os
import sys

framework, test_file, home = sys.argv[1:]
# No file of the student's may stand in for a part of the framework.
whole_path = sys.path[:]
sys.path[:] = [folder for folder in sys.path if not folder.startswith(home)]

import base64
import importlib
import re
import traceback
import unittest

DEBIAN_PACKAGES = "/usr/lib/python3/dist-packages"
keyboard, screen = sys.stdin, os.dup(1)
secret, *wanted = keyboard.readline().split()
sys.stdin = sys.__stdin__ = open(os.devnull)
sys.argv = [test_file]


def report(kind, name="", text=""):
    if not sys.__stdout__.closed:
        sys.__stdout__.flush()
    encoded = base64.b64encode(text.encode("utf-8", "replace")).decode()
    os.write(screen, f"\n{secret} {kind} {name} {encoded}\n".encode())
    keyboard.readline()


def report_exception(name, error, failures=AssertionError):
    if isinstance(error, failures):
        report("fail", name, (str(error) or "An assert failed.")[:2000])
    elif isinstance(error, SystemExit):
        report("exit", name)
    else:
        report("error", name, "".join(traceback.format_exception(type(error), error, error.__traceback__))[-8000:])


def open_folder():
    """Lets the student's modules be found, even under the name of one that the framework has loaded."""
    sys.path[:] = whole_path + [folder for folder in sys.path if folder not in whole_path]
    for name in os.listdir(sys.path[0]):
        module = name[:-3] if name.endswith(".py") else None
        if module not in ("unittest", "pytest", "os", "sys", "io", "__main__"):
            sys.modules.pop(module, None)


def name_of(test):
    if isinstance(test, unittest.TestCase):
        return f"{type(test).__name__}.{test._testMethodName}"
    # It stands for setting up a class or the module, as in "setUpClass (module.Class)".
    return "".join(re.findall(r"Class \(.*\.(\w+)\)", str(test)))


def has_skip_mark(*class_and_method):
    return any(getattr(each, "__unittest_skip__", False) for each in class_and_method)


class Reporter(unittest.TestResult):
    def startTest(self, test):
        report("start", name_of(test))

    def stopTest(self, test):
        report("end", name_of(test))

    def addError(self, test, error):
        report_exception(name_of(test), error[1])

    addFailure = addError

    def addSubTest(self, test, part, error):
        if error:
            self.addError(test, error)

    def addSkip(self, test, reason):
        test = getattr(test, "test_case", test)
        method = getattr(test, getattr(test, "_testMethodName", ""), None)
        report("off" if has_skip_mark(test, method) else "skip", name_of(test), reason)

    def addUnexpectedSuccess(self, test):
        report("fail", name_of(test), "It was expected to fail.")


def tests_in(suite):
    for each in suite:
        yield from tests_in(each) if isinstance(each, unittest.TestSuite) else [each]


def run_unittest():
    open_folder()
    try:
        name = os.path.splitext(os.path.basename(test_file))[0]
        module = importlib.import_module(f"{__package__}.{name}" if __package__ else name)
    except Exception as error:
        report_exception("", error)
        return True
    report("loaded")
    found = tests_in(unittest.defaultTestLoader.loadTestsFromModule(module))
    unittest.TestSuite(test for test in found if name_of(test) in wanted).run(Reporter())
    return True


def run_pytest():
    # Debian's pytest is plain Python, and so serves an interpreter that has none of its own.
    sys.path.append(DEBIAN_PACKAGES)
    try:
        import pytest
    except ImportError:
        report("unavailable", text="pytest is not installed here. Install the package python3-pytest, or pip install pytest.")
        return False
    if not pytest.__file__.startswith(DEBIAN_PACKAGES):
        sys.path.remove(DEBIAN_PACKAGES)

    def name_of_item(node_id):
        return ".".join(node_id.split("[")[0].split("::")[1:])

    class Plugin:
        has_loaded = False

        def pytest_sessionstart(self):
            sys.stdout = sys.__stdout__

        def pytest_load_initial_conftests(self):
            open_folder()

        def pytest_collection_modifyitems(self, items):
            items[:] = [item for item in items if name_of_item(item.nodeid) in wanted]
            if items:
                self.has_loaded = True
                report("loaded")

        def pytest_exception_interact(self, node, call):
            if isinstance(node, pytest.Collector):
                self.has_loaded = True
                report_exception("", call.excinfo.value.__cause__ or call.excinfo.value)

        def pytest_runtest_logstart(self, nodeid):
            report("start", name_of_item(nodeid))

        def pytest_runtest_logfinish(self, nodeid):
            report("end", name_of_item(nodeid))

        @pytest.hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_runtest_makereport(self, item, call):
            result, name = (yield).get_result(), name_of_item(item.nodeid)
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
                report_exception(name, error or AssertionError(result.longrepr), (AssertionError, pytest.fail.Exception))

    plugin, folder = Plugin(), os.path.dirname(test_file)
    # pytest keeps the stream that it finds for its own summary, which is not the program's output.
    sys.stdout = open(os.devnull, "w")
    settings = ["-c", os.devnull, "--rootdir", folder, "--confcutdir", home, "-p", "no:cacheprovider"]
    pytest.main([*settings, "-s", "--tb=no", test_file], plugins=[plugin])
    return plugin.has_loaded


# A file may call this without a guard, and would then run its tests as it is loaded.
unittest.main = lambda *arguments, **settings: None
if run_pytest() if framework == "pytest" else run_unittest():
    report("done")
