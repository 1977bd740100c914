"""Jobs for real worker processes, which import this module and so nothing heavy."""

import os
import time


def note(diary, words, gate=None):
    """Write a line, then wait for the gate to exist."""
    with diary.open("a") as file:
        print(words, file=file)
    while gate and not gate.exists():
        time.sleep(0.01)
    return os.getpid()


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return "lived"


def niceness(gate):
    """Says that it has begun, and waits for the gate only at the lowest priority."""
    gate.with_name("begun").touch()
    while os.nice(0) == 19 and not gate.exists():
        time.sleep(0.01)
    return os.nice(0)
