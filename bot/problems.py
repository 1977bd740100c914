"""Failures that are told to the operator in one plain line."""

import os


class Problem(Exception):
    """The message says what is wrong and what to do about it."""

    exit_code = 1


class Misconfigured(Problem):
    """Starting again will not help until someone acts, so a supervisor need not try."""

    exit_code = 78  # EX_CONFIG, from sysexits.h


class BadInput(Problem):
    """Something typed on the command line makes no sense."""

    exit_code = 2


def cannot_listen(what: str, port: int | None, error: Exception) -> Misconfigured:
    """Explain why a port cannot be used. `what` is "health" or "table", as in the settings' names."""
    code = getattr(error, "errno", None) or 0
    return Misconfigured(
        f"Cannot listen on port {port}: {os.strerror(code) if code > 0 else 'unknown host'}. "
        f"Change BASTION_{what.upper()}_PORT or BASTION_{what.upper()}_HOST."
    )
