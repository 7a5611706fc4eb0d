"""Starts a student's Python program. It imports nothing that Python has not loaded already."""
import io
import os
import sys

MARK = b"\0\x1bGG"
PACED_LINES = 200
LAUNCHER_FRAMES = 3
ALWAYS_LOADED = {"__main__", "abc", "codecs", "encodings", "io", "os", "site", "stat"}
signals = os.dup(1)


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

    def __init__(self, from_file):
        self.source = open(0, "rb", closefd=False)
        self.from_file = from_file
        self.lines = 0
        self.rest = b""

    def readable(self):
        return True

    def fileno(self):
        return 0

    def readinto(self, buffer):
        if not self.rest:
            if self.from_file and self.lines >= PACED_LINES:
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
    own = isinstance(error, SyntaxError) and os.path.dirname(error.filename or "").startswith(code_folder)
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    flush()
    sys.stderr = sys.__stderr__
    sys.__excepthook__(type(error), error.with_traceback(frames), frames)
    flush()
    signal(b"B" if own else b"X")


def run(code, from_file):
    if os.environ.get("GRIDGRADE_PACED") != "0":
        sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(Keyboard(from_file)), "utf-8")
    try:
        exec(code, student.__dict__)
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            print(leaving.code, file=sys.stderr)
    except BaseException as error:
        report(error)


def serve(code):
    # Loading once what the program imports saves each run from doing it, unless a student's file has such a name.
    if own_names.isdisjoint(getattr(sys, "stdlib_module_names", own_names)):
        for name in preloads:
            __import__(name)
    input_file = os.environ["GRIDGRADE_INPUT"]
    while True:
        command = os.read(0, 4096)
        if not command:
            return
        if not command.endswith((b"\0F\n", b"\0D\n")):
            continue
        from_file = command.endswith(b"F\n")
        child = os.fork()
        if child == 0:
            try:
                if from_file:
                    os.dup2(os.open(input_file, os.O_RDONLY), 0)
                run(code, from_file)
                flush()
            finally:
                os._exit(0)
        status = os.waitpid(child, 0)[1]
        os.write(2, MARK + b"E\n")
        signal(b"E%d" % (status & 0x7F))


def start():
    signal(b"R")
    try:
        with open(entry, encoding="utf-8") as source:
            # As text, since the file is UTF-8 by now whatever its coding line says.
            code = compile(source.read(), entry, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        sys.__excepthook__(type(error), error.with_traceback(None), None)
        flush()
        signal(b"B")
        return
    if os.environ.get("GRIDGRADE_WARM") == "1":
        sys.setrecursionlimit(sys.getrecursionlimit() + 1)
        serve(code)
    else:
        sys.stdout.reconfigure(line_buffering=True)
        run(code, os.environ.get("GRIDGRADE_INPUT") is not None)
        signal(b"Q")


entry, *preloads = sys.argv[1:]
code_folder = os.path.dirname(entry)
own_names = {name.split(".")[0] for name in os.listdir(code_folder)}
# What this machine's site packages happen to load must not hide a student's own module.
for shadowed in own_names - ALWAYS_LOADED - set(sys.builtin_module_names):
    sys.modules.pop(shadowed, None)
sys.setrecursionlimit(sys.getrecursionlimit() + LAUNCHER_FRAMES + 1)
launcher = sys.modules["__main__"]
student = sys.modules["__main__"] = type(sys)("__main__")
student.__builtins__ = __builtins__
# Students keep data files beside their program, and some look for them there.
student.__file__ = os.path.join(os.getcwd(), os.path.basename(entry))
sys.path[:1] = [os.getcwd(), code_folder]
sys.argv = [student.__file__]
start()
