"""The questions that `bastion setup` asks, and what it does with the answers."""

import asyncio
import getpass
import os
import re
import sys
from pathlib import Path

from bot import env_file, login
from bot.logs import start_logging
from bot.problems import Misconfigured, Problem
from bot.settings import TOKEN, Settings, load_settings, refuse_misnamed_env_file
from bot.setup import portal

_ENV_FILE = Path(".env")
_WHERE_TO_GET_A_TOKEN = f"""\
Bastion needs a bot's token, which is its password on Discord.

  1. Open {login.PORTAL} and press New Application.
  2. On its Bot page, press Reset Token, and copy the token.
"""
# Some terminals wrap what is pasted in these.
_PASTE_MARKS = re.compile(r"\x1b\[20[01]~")


def is_at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def set_up(*, is_agreed: bool = False) -> bool:
    """Get a token that works, and bring the application up to date. Return whether to start the bot now."""
    start_logging("error")
    token, plan = _working_token(is_agreed=is_agreed)
    _make_changes(plan, token, is_agreed=is_agreed)
    if plan.by_hand:
        _print_list("Left for you, in the Developer Portal:", plan.by_hand)
    print("\n`bastion run` starts the bot, and `bastion service` keeps it running.")
    print("Once it is running, add it to your server, where it will say hello:")
    print(f"\n  {login.invite_link(plan.application_id)}\n")
    return not is_agreed and is_at_a_terminal() and _confirm("Start it now?")


def _working_token(*, is_agreed: bool) -> tuple[str, portal.Plan]:
    settings = load_settings()
    if settings.token or not is_at_a_terminal():
        try:
            return _checked(settings)
        except Misconfigured as problem:
            # A new token in the file would lose to the one in the environment.
            if is_agreed or not is_at_a_terminal() or os.environ.get(TOKEN, "").strip():
                raise
            print(problem, end="\n\n")
    else:
        refuse_misnamed_env_file()
        print(_WHERE_TO_GET_A_TOKEN)
    token, plan = _checked(load_settings({**os.environ, TOKEN: _ask_for_token()}))
    env_file.save_setting(_ENV_FILE.absolute(), TOKEN, token)
    print(f"Saved it in {_ENV_FILE.absolute()}, which only you can read.")
    return token, plan


def _checked(settings: Settings) -> tuple[str, portal.Plan]:
    token = settings.require_token()
    plan = asyncio.run(portal.plan_changes(token))
    print(f"Discord accepts the token of {plan.bot_name}.")
    return token, plan


def _ask_for_token() -> str:
    try:
        pasted = getpass.getpass("Paste the token, which will not show, and press Enter: ")
    except (EOFError, UnicodeError):
        pasted = ""
    pasted = env_file.plain(_PASTE_MARKS.sub("", pasted)).strip()
    if token := re.sub(rf"(?i)^(?:export\s+)?{TOKEN}\s*=\s*", "", pasted):
        return token
    raise Misconfigured("No token was pasted. Start again when you have one, or try `bastion demo` without.")


def _make_changes(plan: portal.Plan, token: str, *, is_agreed: bool) -> None:
    is_exposed = env_file.anyone_can_read(_ENV_FILE) and TOKEN in env_file.read_env_file(_ENV_FILE)
    changes = plan.changes + ["Make .env readable by you only"] * is_exposed
    if not changes:
        print("The application is set up already.")
        return
    _print_list("To change:", changes)
    if not (is_agreed or is_at_a_terminal()):
        raise Problem("Nothing was changed, since there is no terminal to ask at. Add --yes to agree.")
    if not (is_agreed or _confirm("Make these changes?")):
        print("Nothing was changed. `bastion setup` will offer them again.")
        return
    if is_exposed:
        env_file.make_private(_ENV_FILE)
    asyncio.run(portal.apply(plan, token))
    print("Done.")


def _print_list(heading: str, lines: list[str]) -> None:
    print("", heading, *(f"  - {line}" for line in lines), sep="\n")


def _confirm(question: str) -> bool:
    """Ask until the answer is yes or no. Enter means yes, and the end of input means no."""
    while True:
        try:
            answer = input(f"{question} [Y/n] ").strip().lower()
        except EOFError:
            print()
            return False
        if answer in ("", "y", "yes", "n", "no"):
            return not answer.startswith("n")
