# The same as confine.pl, for systems that have Python and no Perl.
import _signal
import ctypes
import os
import sys

syscall = ctypes.CDLL(None, use_errno=True).syscall
results = []


class Filter(ctypes.Structure):
    _fields_ = [("length", ctypes.c_ushort), ("code", ctypes.c_char_p)]


def fail(name, number):
    sys.stderr.write("confine: %s: %s\n" % (name, os.strerror(number)))
    sys.exit(126)


def serve_as_init():
    child = os.fork()
    while child:
        ended, status = os.wait()
        if ended == child:
            os._exit(128 + (status & 127) if status & 127 else status >> 8)


def value_of(word):
    kind, rest = word[0], word[1:]
    if kind == "x":
        return bytes.fromhex(rest)
    if kind == "f":
        return ctypes.byref(Filter(len(rest) // 16, bytes.fromhex(rest)))
    return ctypes.c_long(results[-int(rest)] if kind == "r" else int(word))


# Python has its own ways with these, which the command would inherit.
for number in (_signal.SIGINT, _signal.SIGTERM, _signal.SIGPIPE, _signal.SIGXFSZ):
    _signal.signal(number, _signal.SIG_DFL)
end = sys.argv.index("--")
for step in sys.argv[1:end]:
    if step == "init":
        serve_as_init()
        continue
    name, *words = step.split(" ")
    results.append(syscall(*map(value_of, words)))
    # 17 says that a folder or file is there already.
    if results[-1] < 0 and ctypes.get_errno() != 17:
        fail(name, ctypes.get_errno())
command = sys.argv[end + 1 :]
try:
    os.execvp(command[0], command)
except OSError as error:
    fail(command[0], error.errno)
