#!/usr/bin/env python3
"""Classroom 50's entry script. It runs in the student's checkout and writes result.json there."""
import os
import subprocess
import sys

check = os.path.join(os.path.dirname(os.path.abspath(__file__)), "check.mjs")
command = ["node", check, ".", "--seed", "{{seed}}", "--time-budget", "{{timeBudget}}", "--format", "classroom50"]
result = subprocess.run(command, stdout=subprocess.PIPE).stdout

# A result that came with the checkout must never stand, and a link of that name must not be written through.
if os.path.lexists("result.json"):
    os.remove("result.json")
if not result:
    sys.exit("The submission could not be graded, so no score is recorded.")
with open("result.json", "wb") as file:
    file.write(result)
