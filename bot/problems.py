"""Failures that are told to the operator in one plain line."""


class Problem(Exception):
    """The message says what is wrong and what to do about it."""

    exit_code = 1


class Misconfigured(Problem):
    """Starting again will not help until someone acts, so a supervisor need not try."""

    exit_code = 78  # EX_CONFIG, from sysexits.h


class BadInput(Problem):
    """Something typed on the command line makes no sense."""

    exit_code = 2
