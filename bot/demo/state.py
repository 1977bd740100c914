"""What the simulator would forget at a restart, kept in a file beside the demo's database."""

from datetime import timedelta
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from bot.problems import Problem


class DemoRole(BaseModel):
    id: int
    name: str
    mentionable: bool
    member_ids: list[int]


class DemoState(BaseModel):
    skipped: timedelta = timedelta()  # how far the demo's clock is ahead of the real one
    table_port: int = Field(default=0, ge=0, le=65535)
    roles: list[DemoRole] = []
    was_set_up: bool = False  # so that a server with no settings has had them deleted, and is not new

    @classmethod
    def load(cls, database: Path) -> Self:
        """Start afresh if the database has been deleted."""
        if not database.exists():
            _beside(database).unlink(missing_ok=True)
        try:
            return cls.model_validate_json(_beside(database).read_bytes())
        except FileNotFoundError:
            return cls()
        except ValidationError:
            raise Problem(f"{_beside(database)} is damaged. Delete it, and start the demo again.") from None

    def save(self, database: Path) -> None:
        draft = _beside(database).with_suffix(".draft")
        draft.write_text(self.model_dump_json(), "utf-8")
        draft.replace(_beside(database))


def _beside(database: Path) -> Path:
    return database.with_suffix(".json")
