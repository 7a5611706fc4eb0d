"""Prints what each version of Python added to its library, as src/languages/python/additions.json holds it.

Usage: python.py PYTHON..., with one interpreter of each version, the oldest first.
"""
import json
import subprocess
import sys

DESCRIBE = '''
import builtins, importlib, json, sys, types, warnings
warnings.simplefilter("ignore")
modules = """abc annotationlib array asyncio base64 bisect builtins calendar cmath collections collections.abc compression
    concurrent.interpreters contextlib copy csv dataclasses datetime decimal enum fnmatch fractions functools glob graphlib
    hashlib heapq io itertools json math math.integer operator os.path pathlib pprint profiling queue random re shutil
    statistics string string.templatelib sys textwrap threading time tomllib types typing unittest uuid warnings zoneinfo"""
names = {"": []}
for name in modules.split():
    try:
        module = importlib.import_module(name)
    except ImportError:
        continue
    names[""].append(name)
    members = {each: getattr(module, each, None) for each in getattr(module, "__all__", dir(module)) if each[0] != "_"}
    names[name] = [each for each, value in members.items() if not isinstance(value, types.ModuleType)]
    if name in "builtins collections datetime decimal fractions pathlib queue random statistics unittest".split():
        for each, value in members.items():
            if isinstance(value, type) and (each == "Exception" or not issubclass(value, BaseException)):
                names.setdefault(each, []).extend(member for member in dir(value) if member[0] != "_")
print(json.dumps(["%d.%d" % sys.version_info[:2], names]))
'''

known, additions = {}, {}
for python in sys.argv[1:]:
    version, names = json.loads(subprocess.check_output([python, "-I", "-c", DESCRIBE]))
    new = {owner: sorted(set(members) - known[owner]) for owner, members in names.items() if owner in known}
    if known:
        additions[version] = {owner: " ".join(members) for owner, members in sorted(new.items()) if members}
    for owner, members in names.items():
        known.setdefault(owner, set()).update(members)
print(json.dumps(additions, indent=2))
