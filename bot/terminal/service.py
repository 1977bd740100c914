"""`bastion service`: a systemd unit that runs this install as this user, with the same settings and games."""

import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path

import platformdirs

from bot.env_file import read_env_file
from bot.problems import Misconfigured, Problem
from bot.settings import NAMES, TOKEN, Settings, data_folder, load_settings

_HEADING = "# Written by `bastion service`, which overwrites it. Change it with `systemctl --user edit`."
_UNIT = """\
{heading}
[Unit]
Description=Bastion solitaire for Discord
StartLimitIntervalSec=0

[Service]
# Settings: {env_file}
# Database: {database}
WorkingDirectory={folder}
{environment}
ExecStart={program} run

# Discord resets a token after 1,000 connections in a day. Two minutes apart is at most 720.
Restart=on-failure
RestartSec=120
# 78 means a bad token, setting or database, which a restart would not mend.
RestartPreventExitStatus=78

# Only the bot gets SIGTERM, so that its solver processes can finish a hint in flight.
KillMode=mixed
TimeoutStopSec=20

UMask=0077
NoNewPrivileges=yes

[Install]
WantedBy=default.target
"""
_NEXT_STEPS = """\
Wrote {path}
It uses {env_file} and the games in {database}
Stop the bot if it is running. Then start it for good, also at boot and after you log out:

    loginctl enable-linger
    systemctl --user daemon-reload
    systemctl --user enable --now bastion

Read its log with: journalctl --user-unit bastion --follow"""


def print_unit() -> None:
    settings = load_settings()
    print(_unit(settings), end="")
    if missing := _missing_secret(settings):
        print(missing, file=sys.stderr)


def write_unit() -> None:
    if not sys.platform.startswith("linux"):
        raise Problem("systemd is for Linux. Elsewhere, use Docker: see docs/operating.md.")
    settings = load_settings()
    if missing := _missing_secret(settings):
        raise Misconfigured(missing)
    unit, path = _unit(settings), platformdirs.user_config_path() / "systemd/user/bastion.service"
    try:
        if path.exists() and not path.read_bytes().startswith(_HEADING.encode()):
            raise Problem(f"{path} is not one that Bastion wrote. Move it away, or use --print.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(unit, "utf-8")
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}. Fix that, or use --print.") from None
    print(_NEXT_STEPS.format(path=path, env_file=_env_file(), database=settings.database))


def _unit(settings: Settings) -> str:
    environment = [f"Environment={_quoted(f'{name}={value}')}" for name, value in _pinned(settings).items()]
    return _UNIT.format(
        heading=_HEADING,
        env_file=_on_one_line(_env_file()),
        database=_on_one_line(settings.database),
        folder=_on_one_line(Path.cwd()).replace("%", "%%"),
        environment="\n".join(environment),
        program=_quoted(_program()),
    )


def _pinned(settings: Settings) -> dict[str, str]:
    """Return what the service would not learn from .env. All else stays there, so that editing it works."""
    secrets, in_file = _secret_names(settings), read_env_file(_env_file())
    pinned = {"XDG_DATA_HOME": str(data_folder().parent)}
    pinned |= {name: value for name, value in _set_only_in_the_shell().items() if name not in secrets}
    paths = {"BASTION_DATABASE": settings.database, "BASTION_BACKUP_FOLDER": settings.backup_folder}
    for name, path in paths.items():
        if isinstance(path, Path) and (name in pinned or "$" in in_file.get(name, "")):
            pinned[name] = str(path)  # without this shell's variables in it
    return pinned


def _missing_secret(settings: Settings) -> str | None:
    """Name a secret that the service would lack. Other users can read a unit, so it holds none."""
    if not settings.token:
        return f"{TOKEN} is not set, so the service would not start. Run `bastion setup` here first."
    if names := sorted(_secret_names(settings) & _set_only_in_the_shell().keys()):
        return f"{names[0]} comes from this shell, which the service cannot see. Put it in {_env_file()}."
    return None


def _secret_names(settings: Settings) -> set[str]:
    url = set() if isinstance(settings.database, Path) else {"BASTION_DATABASE"}
    return {TOKEN, "DISCORD_CLIENT_SECRET", *url}


def _set_only_in_the_shell() -> dict[str, str]:
    in_file = read_env_file(_env_file())
    in_shell = {name: os.environ.get(name, "").strip() for name in NAMES}
    return {name: value for name, value in in_shell.items() if value and value != in_file.get(name)}


def _env_file() -> Path:
    return Path(".env").absolute()


def _program() -> str:
    folders = [str(Path(sys.argv[0]).absolute().parent), sysconfig.get_path("scripts")]
    if not (program := shutil.which("bastion", path=os.pathsep.join(folders))):
        raise Problem("Cannot find the `bastion` script. Install Bastion with pip, and run this again.")
    if re.search(r"""["'\\]""", program):
        raise Problem(f"systemd cannot run {program}. Install it in a path with no quote or backslash.")
    return program


def _quoted(word: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", _on_one_line(word)).replace("%", "%%")
    return escaped if re.fullmatch(r"[\w/.,:=@+-]+", escaped) else f'"{escaped}"'


def _on_one_line(value: object) -> str:
    if not (text := str(value)).isprintable() or text.endswith(("\\", " ")):
        raise Problem(f"A systemd unit cannot hold {text!r}. Rename it, and run this again.")
    return text
