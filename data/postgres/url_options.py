"""The options in a URL, as libpq reads them. asyncpg would send those that it lacks to the server."""

import os
import re
from typing import Any
from urllib.parse import quote, unquote, urlencode

from data.address import PostgresUrl
from data.errors import UnusableDatabase

_CHOICES = {
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "sslnegotiation": ("postgres", "direct"),
    "target_session_attrs": ("any", "read-write", "read-only", "primary", "standby", "prefer-standby"),
}
# What asyncpg lacks, each with the values that ask for nothing more than it does.
_LACKING = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "gssdelegation": ("0",),
    "load_balance_hosts": ("disable",),
    "sslcertmode": ("allow",),
    "sslcompression": ("0",),
    "sslsni": ("1",),
    "min_protocol_version": ("3.0",),
    "max_protocol_version": ("3.0", "3.2", "latest"),
    **dict.fromkeys(
        ("hostaddr", "replication", "require_auth", "requirepeer", "requiressl", "sslcrldir"), ()
    ),
}
# The link notices a dead server sooner than TCP would, and text is always sent as UTF-8.
_NEEDLESS = re.compile("keepalives(_idle|_interval|_count)?|tcp_user_timeout|client_encoding")
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_NOT_WITH_SYSTEM_ROOTS = ("sslcert", "sslcrl", "ssl_min_protocol_version", "ssl_max_protocol_version")
_VARIABLES = {
    "channel_binding": "PGCHANNELBINDING",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
}


def connect_arguments(url: PostgresUrl, seconds: float) -> dict[str, Any]:
    """Translate the URL for `asyncpg.connect`. No refusal quotes a value, which may be part of a password."""

    def refusal(name: str, advice: str) -> UnusableDatabase:
        return UnusableDatabase(f"Cannot use the option {name} for {url}. {advice}")

    address, _, query = url.whole.partition("?")
    options = _read(query)
    for name, harmless in _LACKING.items():
        if name in options and options.pop(name) not in harmless:
            instead = ", and guard against a false server with sslmode=verify-full&sslrootcert=system"
            advice = f"Take it out{instead if name == 'channel_binding' else ''}."
            raise refusal(name, f"Bastion's driver does not have it. {advice}")
    for name, choices in _CHOICES.items():
        if name in options and options[name] not in choices:
            raise refusal(name, f"It must be one of {', '.join(choices)}.")
    if not re.fullmatch("-?[0-9]{1,9}", timeout := options.pop("connect_timeout", "0")):
        raise refusal("connect_timeout", "It must be a whole number of seconds.")
    arguments: dict[str, Any] = {"timeout": int(timeout) if int(timeout) > 0 else seconds}

    if options.get("sslrootcert") == "system":
        if options.get("sslmode", "verify-full") != "verify-full":
            raise refusal("sslmode", "With sslrootcert=system it must be verify-full.")
        if other := next((name for name in _NOT_WITH_SYSTEM_ROOTS if name in options), None):
            raise refusal(other, "It needs a file in sslrootcert, in place of system.")
        del options["sslrootcert"]
        arguments["ssl"] = True  # which verifies the certificate and the name against the system's roots
    for name in _FILES:
        if name in options and not os.access(options[name], os.R_OK):
            raise refusal(name, "Its file is missing, or this user cannot read it.")
    return arguments | {"dsn": f"{address}?{urlencode(options, quote_via=quote)}"}


def _read(query: str) -> dict[str, str]:
    """Read the URL's options. Unlike in a web address, a + is not a space. A blank value is not set."""
    options = {name: os.environ.get(variable, "") for name, variable in _VARIABLES.items()}
    for pair in query.split("&"):
        name, _, value = map(unquote, pair.partition("="))
        if (name, value) == ("ssl", "true"):
            name, value = "sslmode", "require"
        options[name] = value
    options.setdefault("application_name", options.pop("fallback_application_name", ""))
    return {name: value for name, value in options.items() if value and not _NEEDLESS.fullmatch(name)}
