"""The log: plain or JSON lines on standard error, and never a secret."""

import json
import logging
import re
from collections.abc import Iterable
from datetime import UTC, datetime

import aiohttp

OUR_PACKAGES = ("activity", "bastion", "bot", "cogs", "data")

# Discord's addresses for answering an interaction carry a token of their own.
_TOKEN_IN_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")
_PASSWORD_IN_URL = re.compile(r"(://[^:/@\s]*:)\S+(?=@)")


class Formatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str], *, as_json: bool) -> None:
        super().__init__()
        self._secrets, self._as_json = sorted(secrets, key=len, reverse=True), as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message, traceback = record.getMessage(), ""
        if record.exc_info and (error := record.exc_info[1]):
            if record.name.startswith("discord.") and isinstance(error, OSError | aiohttp.ClientError):
                # The library retries a dropped connection, so its stack tells the operator nothing.
                message += f" ({error or type(error).__name__})"
            else:
                traceback = self.formatException(record.exc_info)
        message, traceback = self._hide_secrets(message), self._hide_secrets(traceback)
        if self._as_json:
            entry = {"time": time, "level": record.levelname, "logger": record.name, "message": message}
            return json.dumps(entry | ({"traceback": traceback} if traceback else {}))
        return f"{time} {record.levelname:<7} {message}\n{traceback}".rstrip()

    def _hide_secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return _PASSWORD_IN_URL.sub(r"\1[hidden]", _TOKEN_IN_URL.sub(r"\1[hidden]", text))


def start_logging(level: str, *, as_json: bool = False, secrets: Iterable[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(secrets, as_json=as_json))
    handler.addFilter(lambda record: "voice will NOT be supported" not in str(record.msg))
    threshold = logging.getLevelNamesMapping()[level.upper()]
    # Libraries never go below warnings: their debug lines hold what players typed.
    logging.basicConfig(level=max(threshold, logging.WARNING), handlers=[handler], force=True)
    for package in OUR_PACKAGES:
        logging.getLogger(package).setLevel(threshold)
    logging.captureWarnings(True)
