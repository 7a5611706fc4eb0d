"""Stands in for the console functions of Windows."""
import os
import sys


def getwch():
    # A program that only pauses must not take a line that is meant for its next question.
    if os.environ.get("GRIDGRADE_MSVCRT") != "keys":
        return "\r"
    return sys.stdin.readline().strip("\n")[:1] or "\r"


def getch():
    return getwch().encode()


def kbhit():
    return True


getche, getwche = getch, getwch
