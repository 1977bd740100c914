"""Reaching the server, and its errors as Bastion's own. No message repeats the URL as it was given."""

from __future__ import annotations

import os
import socket
import ssl
from typing import Any

import asyncpg

from data.address import PostgresUrl
from data.errors import DatabaseBusy, DatabaseDown, DiskFull, StorageError, UnusableDatabase
from data.postgres.url_options import connect_arguments

# Advisory locks. Those named by two numbers never meet those named by one, which are players' and servers'.
_OURS = int.from_bytes(b"BAST")
IN_USE, UPGRADING, EVERYTHING = f"{_OURS}, 1", f"{_OURS}, 2", f"{_OURS}, 3"

FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
# By the start of their SQLSTATE: a lock timeout, a deadlock, a statement timeout; a lost connection,
# a shutdown, too many connections, a server that has become a standby.
_BUSY = ("55P03", "40", "57014")
_DOWN = ("08", "57P", "53300", "25006", "25P03")
_DISK_FULL = "53100"
# The refusals of a connection that only a person can mend: a wrong password, database, right or option.
# Any other may pass, and a supervisor must be left to try again.
_FINAL = ("28", "3D", "42", "22", "55P02")


class ConnectionRejected(DatabaseDown):
    """The server was reached and said no, as to a wrong password. Waiting will not help."""


class ServerUnreachable(DatabaseDown):
    """The network failed before the server could say anything."""


class UntrustedCertificate(DatabaseDown):
    """The server's certificate failed its check. That may pass, as when the clock is not yet set."""


async def open_connection(url: PostgresUrl, seconds: float, **options: Any) -> asyncpg.Connection:
    try:
        connection = await asyncpg.connect(**connect_arguments(url, seconds), **options)
    except ssl.SSLCertVerificationError as error:
        raise UntrustedCertificate(
            f"its certificate is not trusted ({error.verify_message.rstrip('.')})"
        ) from None
    except (ValueError, OverflowError) as error:  # their words can quote part of a password
        if str(error).startswith("root certificate file"):
            raise UnusableDatabase(
                f"Cannot verify {url} with no root certificate. Add sslrootcert=system or sslrootcert=FILE."
            ) from None
        raise UnusableDatabase(f"Cannot use the port or the options in the URL of {url}.") from None
    except OSError as error:
        raise ServerUnreachable(_reason(error)) from None
    except FAILURES as error:
        raise (ConnectionRejected if _state(error).startswith(_FINAL) else DatabaseDown)(
            _reason(error)
        ) from None
    return connection  # type: ignore[no-any-return]


def storage_error(error: Exception) -> StorageError:
    state = _state(error)
    if state.startswith(_BUSY):
        return DatabaseBusy(_reason(error))
    if state == _DISK_FULL:
        return DiskFull(_reason(error))
    if state.startswith(_DOWN) or isinstance(error, OSError):
        return DatabaseDown(_reason(error))
    return StorageError(_reason(error))


def _state(error: Exception) -> str:
    return getattr(error, "sqlstate", None) or ""


def _reason(error: Exception) -> str:
    """Describe an error in one line, without the server's detail, which quotes players' rows."""
    if isinstance(error, TimeoutError):
        return "the server does not answer"
    if isinstance(error, socket.gaierror):
        return "unknown host"
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno).lower()
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
