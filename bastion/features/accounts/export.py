"""A player's data as a JSON file. It is written a page at a time, so its size costs no memory."""

import asyncio
import gzip
import json
import shutil
from collections.abc import Container, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from tempfile import TemporaryFile
from typing import IO

from bastion.core.preferences import preferences_of
from bastion.core.refusals import Refusal
from bastion.features.accounts.refusals import AccountRefusal
from bastion.features.accounts.views import Export
from data import exports
from data.database import Session
from data.errors import DiskFull
from data.exports import Entry, Section

_NAME = "bastion-data.json"
_SECRET = "hidden until the day ends"


async def export(
    db: Session, player_id: int, sections: Sequence[Section], secrets: Container[int], most_bytes: int
) -> Export:
    try:
        return await _to_a_file(db, player_id, sections, secrets, most_bytes)
    except OSError as error:
        raise DiskFull(f"an export's temporary file: {error}") from error


async def _to_a_file(
    db: Session, player_id: int, sections: Sequence[Section], secrets: Container[int], most_bytes: int
) -> Export:
    with ExitStack() as files:
        file, name = files.enter_context(TemporaryFile()), _NAME
        await _write(file, db, player_id, sections, secrets)
        if file.tell() > most_bytes:
            with file as plain:
                file, name = files.enter_context(TemporaryFile()), f"{_NAME}.gz"
                await asyncio.to_thread(_compress, plain, file)
        if file.tell() > most_bytes:
            raise Refusal(AccountRefusal.EXPORT_TOO_LARGE)
        file.seek(0)
        files.pop_all()
    return Export(file, name)


async def _write(
    file: IO[bytes], db: Session, player_id: int, sections: Sequence[Section], secrets: Container[int]
) -> None:
    settings = json.dumps(asdict(await preferences_of(db, player_id)))
    file.write(f'{{"user_id": "{player_id}",\n"settings": {settings}'.encode())
    for section in sections:
        file.write(f',\n"{section.name}": ['.encode())
        separator = "\n"
        async for page in exports.pages(db, section, player_id):
            # `default` lets a damaged game, which may hold anything, be exported too.
            entries = (json.dumps(_fit_to_give(entry, secrets), default=repr) for entry in page)
            file.write((separator + ",\n".join(entries)).encode())
            separator = ",\n"
        file.write(b"]")
    file.write(b"}\n")


def _fit_to_give(entry: Entry, secrets: Container[int]) -> Entry:
    """Ids are text, since many readers round a JSON number that large."""
    is_secret = entry.get("deal") in secrets
    for name, value in entry.items():
        if is_secret and name in ("deal", "line"):
            entry[name] = _SECRET
        elif value is not None and (name == "id" or name.endswith("_id")):
            entry[name] = str(value)
    return entry


def _compress(plain: IO[bytes], packed: IO[bytes]) -> None:
    plain.seek(0)
    with gzip.GzipFile(_NAME, "wb", fileobj=packed) as packing:
        shutil.copyfileobj(plain, packing)
