"""Starts a student's Python program, or is the supervisor that forks for each run of one.

Its arguments, or those of an order: the files that must compile, one to a line, the entry first; the entry's package,
if it is started as a module; the folder that goes first on the search path; those that go last; a hash that tells
programs of one name apart; the modules that a supervisor may preload; and then the program's own.
"""
import _thread
import atexit
import gc
import io
import os
import sys

MARK = b"\0\x1bGG"
SERVE = os.environ.pop("GRIDGRADE_SERVE", None)
LAUNCHER_FRAMES = 3
CALL_RUNNER = os.path.join(os.path.dirname(__file__), "run_calls.py")
ALWAYS_LOADED = {"__main__", "abc", "codecs", "encodings", "io", "os", "site", "stat"}
signals = os.dup(1)
stdin_errors = sys.stdin.errors


def signal(kind):
    os.write(signals, MARK + kind + b"\n")


def flush():
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try:
            stream.flush()
        except Exception:
            pass


class Keyboard(io.RawIOBase):
    name = "<stdin>"

    def __init__(self, paced_lines, from_file):
        self.source = open(0, "rb", closefd=False)
        self.paced_lines = paced_lines
        self.from_file = from_file
        self.lines = 0
        self.rest = b""

    def readable(self):
        return True

    def fileno(self):
        return 0

    def readinto(self, buffer):
        if not self.rest:
            if self.from_file and self.lines >= self.paced_lines:
                return self.source.readinto(buffer)
            flush()
            signal(b"W")
            self.rest = self.source.readline()
            self.lines += 1
            if self.rest == b"\0S\n":
                os._exit(0)
        size = min(len(buffer), len(self.rest))
        buffer[:size] = self.rest[:size]
        self.rest = self.rest[size:]
        return size


def report(error):
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    flush()
    sys.stderr = sys.__stderr__
    sys.__excepthook__(type(error), error.with_traceback(frames), frames)
    flush()
    signal(b"X")


def introduce(settings, arguments):
    """Gives the program its name, its arguments and its standard input."""
    sys.argv = [settings.get("GRIDGRADE_NAME", student.__file__), *arguments[6:]]
    paced_lines, from_file = int(settings.get("GRIDGRADE_PACED", "0")), "GRIDGRADE_INPUT" in settings
    if paced_lines:
        keyboard = Keyboard(paced_lines, from_file)
        sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(keyboard), "utf-8")
    elif SERVE:
        # The supervisor's own stream takes its descriptor for a pipe, in which a program cannot seek.
        sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", errors=stdin_errors, newline="\n", closefd=False)
    # A run that has to be stopped then still shows what it printed.
    sys.stdout.reconfigure(line_buffering=paced_lines > 0)


def run(code):
    """Returns the exit status."""
    try:
        code() if callable(code) else exec(code, student.__dict__)
    except SystemExit as leaving:
        if leaving.code is None or isinstance(leaving.code, int):
            return leaving.code
        print(leaving.code, file=sys.stderr)
        return 1
    except BaseException as error:
        report(error)


def widen_stack():
    """Lets a program that raises the recursion limit use it. Doing this only now leaves its threads' stacks small."""
    try:
        import resource

        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
        wanted = 128 << 20
        resource.setrlimit(resource.RLIMIT_STACK, (wanted if hard < 0 else min(wanted, hard), hard))
        del sys.modules["resource"]
    except (ImportError, ValueError):
        pass


def offer_msvcrt():
    """The standard library takes the presence of msvcrt for Windows, so the modules that ask are loaded first."""
    import getpass
    import subprocess

    sys.path.append(os.path.join(os.path.dirname(__file__), "windows"))


def replace_console():
    """On Windows a program could wait for a key at a console that nobody sees, or take a line of its input for one."""
    import getpass
    import msvcrt

    getpass.getpass = getpass.fallback_getpass
    keys = {}
    exec(compiled(os.path.join(os.path.dirname(__file__), "windows", "msvcrt.py")), keys)
    for name in ("getch", "getche", "getwch", "getwche", "kbhit"):
        setattr(msvcrt, name, keys[name])
    system = os.system
    os.system = lambda command: 0 if command.lower().lstrip().startswith(("pause", "cls")) else system(command)


def skip_sleeps():
    import time

    real = time.sleep

    class Skipping:
        def sleep(self, seconds, /):
            if not (isinstance(seconds, (int, float)) and 0 <= seconds < 1e9):
                return real(seconds)
            signal(b"Z%d" % (seconds * 1e6))

    # A plain function would be handed `self` where a class keeps it, as the real one is not.
    time.sleep = Skipping().sleep


def compiled(path):
    with open(path, "rb") as source:
        text = source.read()
    # Python itself names no file for this, so an instructor's could not be told from a student's.
    if b"\0" in text:
        line = text.count(b"\n", 0, text.index(b"\0")) + 1
        raise SyntaxError("source code cannot contain null bytes", (path, line, None, None))
    return compile(text, path, "exec", dont_inherit=True)


def prepare(to_compile, package, first_folder, last_folders, _hash, preloads, *arguments):
    """Makes this process ready for one program. Returns its code and warnings, or None if that does not compile."""
    paths = to_compile.split("\n")
    student.__file__ = paths[0]
    student.__package__ = package or None
    sys.path[:] = [first_folder, *system_path, *last_folders.split(os.pathsep)]
    # What this machine's site packages happen to load must not hide a student's own module.
    own_names = {name.split(".")[0] for name in os.listdir(first_folder)}
    for shadowed in own_names - ALWAYS_LOADED - set(sys.builtin_module_names):
        sys.modules.pop(shadowed, None)
    # Loading once what the program imports saves each run from doing it, unless a student's file has such a name.
    if SERVE and own_names.isdisjoint(getattr(sys, "stdlib_module_names", own_names)):
        for name in preloads.split():
            __import__(name)
    sys.path_importer_cache.clear()
    sys.stderr = warnings = io.StringIO()
    try:
        code = [compiled(path) for path in paths][0]
        if paths[0] == CALL_RUNNER:
            exec(code, student.__dict__)
            code = student.Runner(paths[1:], package, arguments)
        return code, warnings.getvalue()
    except (SyntaxError, ValueError) as error:
        sys.stderr = sys.__stderr__
        sys.__excepthook__(type(error), error.with_traceback(None), None)
        flush()
        signal(b"B")
    finally:
        sys.stderr = sys.__stderr__


def has_company():
    """Whether any other process is left in the sandbox. Signal 0 does nothing but ask."""
    try:
        return SERVE == "alone" and os.kill(-1, 0) is None
    except OSError:
        return False


def serve():
    """Forks for each order, and returns only in the child. That must copy each page that it writes to, so all is ready before."""
    orders = os.dup(0)
    line, last_order, program, last_arguments = b"", None, None, None
    while True:
        line += os.read(orders, 65536) or os._exit(0)
        # A line that the last run did not read comes before the order.
        if not line.endswith(b"\n") or b"\0O" not in line:
            continue
        order, line = line.rpartition(b"\0O")[2], b""
        if order != last_order:
            folder, *words = os.fsdecode(bytes.fromhex(order.decode())).split("\0")
            end = words.index("")
            settings, arguments = dict(word.split("=", 1) for word in words[:end]), words[end + 1 :]
            input_file = settings.get("GRIDGRADE_INPUT")
        source = os.open(input_file, os.O_RDONLY) if input_file else os.dup(orders)
        os.dup2(source, 0)
        os.close(source)
        os.chdir(folder)
        if order != last_order:
            if not program or arguments[:6] != last_arguments:
                program, last_arguments = prepare(*arguments), arguments[:6]
            last_order = program and order
            introduce(settings, arguments)
            # The collector then leaves these objects alone.
            gc.freeze()
        status = 0
        if program:
            signal(b"R")
            child = os.fork()
            if child == 0:
                os.close(orders)
                return program, settings
            status = os.waitpid(child, 0)[1]
        os.write(2, MARK + b"E\n")
        signal(b"E%d %d" % (status, has_company()))


def alone():
    program = prepare(*sys.argv[1:])
    if program:
        introduce(os.environ, sys.argv[1:])
        signal(b"R")
    return program, os.environ


def ends_unnoticed(exit_hooks):
    """Whether nothing could show that a forked run skips Python's shutdown, which takes longer than most runs."""
    if _thread._count() or atexit._ncallbacks() != exit_hooks or "ctypes" in sys.modules:
        return False
    # The supervisor's objects are frozen, so these are only the run's own.
    objects = gc.get_objects()
    finalized = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    return not finalized or all(is_closed_file(each) for each in objects if type(each) in finalized)


def is_closed_file(thing):
    try:
        return type(thing).__module__ == "_io" and thing.closed
    except ValueError:
        return False


def start():
    program, settings = serve() if SERVE else alone()
    if not program:
        return
    if "GRIDGRADE_SKIP_SLEEPS" in settings:
        skip_sleeps()
    code, warnings = program
    if warnings:
        sys.stderr.write(warnings)
    exit_hooks = atexit._ncallbacks()
    status = run(code)
    if SERVE and ends_unnoticed(exit_hooks):
        flush()
        os._exit((status or 0) & 0xFF)
    gc.unfreeze()
    signal(b"Q")
    sys.exit(status)


widen_stack()
if os.name == "nt":
    replace_console()
elif "GRIDGRADE_MSVCRT" in os.environ:
    offer_msvcrt()
sys.setrecursionlimit(sys.getrecursionlimit() + LAUNCHER_FRAMES + 1)
system_path = sys.path[1:]
launcher = sys.modules["__main__"]
student = sys.modules["__main__"] = type(sys)("__main__")
student.__builtins__ = __builtins__
start()
