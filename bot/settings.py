"""The operator's settings, from the environment and .env."""

import os
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, Self

import platformdirs
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

from bot.env_file import read_env_file
from bot.problems import Misconfigured
from cogs.kit.operator import Operator
from data.address import Address, PostgresUrl, is_meant_as_url
from data.retention import DEFAULT_DAYS
from data.storage import Storage, storage_at

TOKEN = "DISCORD_TOKEN"
_PREFIX = "BASTION_"
_MOST_SHARDS = 10_000
_IN_PLACE_OF_A_PATH = "BASTION_CONTAINER_DATABASE"  # set by compose.yaml, which cannot tell a path from a URL
# The portal shows these too, each with a button that copies it.
_NOT_TOKENS = {r"[\w-]{32}": "client secret", r"[0-9a-f]{64}": "public key", r"\d{17,20}": "application's id"}


def data_folder() -> Path:
    return platformdirs.user_data_path("bastion", appauthor=False)


class Settings(BaseModel):
    """Each description finishes the sentence "It must be …"."""

    model_config = ConfigDict(
        frozen=True, hide_input_in_errors=True, alias_generator=lambda name: _PREFIX + name.upper()
    )

    token: SecretStr | None = Field(None, alias="DISCORD_TOKEN")
    database: Address = Field(
        default_factory=lambda: data_folder() / "bastion.sqlite3",
        description="a path, or a URL such as postgresql://USER:PASSWORD@HOST:5432/NAME",
    )
    backup_days: int = Field(DEFAULT_DAYS, ge=0, le=3650, description="a number of days from 0 to 3650")
    backup_folder: Path | None = Field(None, description="a path")
    workers: int | None = Field(None, ge=1, le=60, description="a number from 1 to 60")
    shard_count: int | None = Field(None, ge=1, le=_MOST_SHARDS, description="a number from 1 to 10000")
    shard_ids: tuple[int, ...] | None = Field(None, description="shard numbers, such as 0-3 or 0,2,4")
    log_format: Literal["plain", "json"] = Field("plain", description="plain or json")
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="debug, info, warning or error"
    )
    health_port: int | None = Field(None, ge=1, le=65535, description="a port from 1 to 65535")
    health_host: str = "127.0.0.1"
    table_port: int | None = Field(None, ge=1, le=65535, description="a port from 1 to 65535")
    table_host: str = "127.0.0.1"
    table_url: str | None = Field(None, description="an address such as https://bastion.example.com")
    client_secret: SecretStr | None = Field(None, alias="DISCORD_CLIENT_SECRET")
    privacy_url: str | None = Field(
        None, max_length=400, description="an address such as https://example.com/privacy"
    )
    contact: str | None = Field(
        None, max_length=200, description="a link, an email address or a name, in at most 200 characters"
    )

    @property
    def secrets(self) -> list[str]:
        """Return the values that no log may show."""
        return [secret.get_secret_value() for secret in (self.token, self.client_secret) if secret]

    @property
    def daily_backups(self) -> Path:
        home = self.database.parent if isinstance(self.database, Path) else data_folder()
        return self.backup_folder or home / "backups"

    @property
    def operator(self) -> Operator:
        return Operator(self.backup_days or DEFAULT_DAYS, self.privacy_url, self.contact)

    @property
    def storage(self) -> Storage:
        return storage_at(self.database, self.daily_backups)

    def require_token(self) -> str:
        if self.token is None:
            refuse_misnamed_env_file()
            raise Misconfigured(
                f"{TOKEN} is not set. Run `bastion setup` at a terminal, or put the token in "
                f"{Path('.env').absolute()} or the environment. `bastion demo` needs none."
            )
        token = self.token.get_secret_value()
        if not re.fullmatch(r"[\w.=+/-]+", token, re.ASCII):
            raise Misconfigured(
                f"{TOKEN} holds a space or a symbol that no token has. Copy it again, with nothing around it."
            )
        for shape, what in _NOT_TOKENS.items():
            if re.fullmatch(shape, token):
                raise Misconfigured(
                    f"{TOKEN} looks like the {what}, which is not the token. "
                    "Get that with Reset Token on the Bot page of the Developer Portal."
                )
        return token

    @field_validator("token", mode="before")
    @classmethod
    def _without_bot_prefix(cls, token: str) -> str:
        return _unquote(re.sub(r"(?i)^bot\s+", "", token))

    @field_validator("log_format", "log_level", mode="before")
    @classmethod
    def _in_any_case(cls, word: str) -> str:
        return word.lower()

    @field_validator("database", mode="plain")
    @classmethod
    def _as_a_url_or_a_path(cls, text: str) -> Address:
        return PostgresUrl.read(text) if is_meant_as_url(text) else cls._as_a_shell_would_read_it(text)

    @field_validator("backup_folder", mode="before")
    @classmethod
    def _as_a_shell_would_read_it(cls, path: str) -> Path:
        if is_meant_as_url(path):
            raise ValueError
        try:
            return Path(os.path.expandvars(path)).expanduser().resolve()
        except (OSError, RuntimeError):
            raise ValueError from None

    @field_validator("table_url")
    @classmethod
    def _as_a_web_address(cls, text: str) -> str:
        """Add a missing scheme, since the Developer Portal shows the same address without one."""
        url = HttpUrl(text if "://" in text else f"https://{text}")
        if url.username or url.query or url.fragment:
            raise ValueError
        return str(url).rstrip("/")

    @field_validator("privacy_url")
    @classmethod
    def _as_a_public_page(cls, text: str) -> str:
        url = HttpUrl(text if "://" in text else f"https://{text}")
        if url.username or url.password:
            raise ValueError
        return str(url)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _from_ranges(cls, text: str) -> list[int]:
        ids: set[int] = set()
        for part in text.split(","):
            ends = re.fullmatch(r"\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?", part)
            if not ends or not int(ends[1]) <= int(ends[2] or ends[1]) < _MOST_SHARDS:
                raise ValueError
            ids.update(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
        return sorted(ids)

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and self.shard_count is None:
            raise Misconfigured("BASTION_SHARD_IDS needs BASTION_SHARD_COUNT, the total over all processes.")
        if self.shard_ids and self.shard_count and self.shard_ids[-1] >= self.shard_count:
            raise Misconfigured(
                f"BASTION_SHARD_IDS names shard {self.shard_ids[-1]}, "
                f"but BASTION_SHARD_COUNT allows only 0 to {self.shard_count - 1}."
            )
        return self

    @model_validator(mode="after")
    def _players_see_no_secret(self) -> Self:
        if any(secret in f"{self.contact} {self.privacy_url}" for secret in self.secrets if len(secret) > 8):
            raise Misconfigured(
                "BASTION_CONTACT and BASTION_PRIVACY_URL are shown to players. Take the secret out."
            )
        return self

    @model_validator(mode="after")
    def _table_has_a_port(self) -> Self:
        if self.table_url and not self.table_port:
            raise Misconfigured("BASTION_TABLE_URL needs BASTION_TABLE_PORT, which turns the table on.")
        if self.table_port and self.table_port == self.health_port:
            raise Misconfigured("BASTION_TABLE_PORT and BASTION_HEALTH_PORT must be different ports.")
        return self


NAMES = {field.alias or name: field for name, field in Settings.model_fields.items()}


def load_settings(environment: Mapping[str, str] = os.environ, env_file: Path = Path(".env")) -> Settings:
    """Load the settings. The environment wins over the file, and a blank value counts as not set."""
    from_file = read_env_file(env_file.absolute())
    _refuse_mistyped(from_file, strictly=True)
    _refuse_mistyped(environment, strictly=False)
    # `docker run --env-file` and cmd.exe's `set` both leave quotes in the value.
    given = {name: _unquote(environment.get(name, "")) or _unquote(from_file.get(name, "")) for name in NAMES}
    if environment.get(_IN_PLACE_OF_A_PATH) and not is_meant_as_url(given["BASTION_DATABASE"]):
        given["BASTION_DATABASE"] = environment[_IN_PLACE_OF_A_PATH]
    try:
        return Settings.model_validate({name: value for name, value in given.items() if value})
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
    # The value is not repeated, in case the token was pasted on the wrong line.
    raise Misconfigured(f"{name} must be {NAMES[name].description}.")


def refuse_misnamed_env_file() -> None:
    misnamed = next((name for name in (".env.txt", "env", "env.txt") if Path(name).is_file()), None)
    if misnamed and not Path(".env").is_file():
        raise Misconfigured(f"{TOKEN} is not set. There is a file {misnamed} here: rename it to .env.")


def _unquote(value: str) -> str:
    value = value.strip()
    return value[1:-1].strip() if value[:1] + value[-1:] in ('""', "''", "‘’") else value


def _refuse_mistyped(names: Iterable[str], *, strictly: bool) -> None:
    """Refuse unknown names, less strictly in the environment, where BASTION_HOST may be for SSH."""
    short_names = {name.removeprefix(_PREFIX): name for name in NAMES} | {
        "TOKEN": TOKEN,
        "DB": "BASTION_DATABASE",
    }
    for name in names:
        is_ours = name.startswith(_PREFIX)
        if name in NAMES or not (is_ours or strictly):
            continue
        if is_ours:
            close = [
                short_names[each] for each in get_close_matches(name[len(_PREFIX) :], short_names, 1, 0.8)
            ]
        else:
            close = get_close_matches(name, NAMES, 1, 0.85)
        if close:
            raise Misconfigured(f"{name} is not a setting. Did you mean {close[0]}?")
        if is_ours and strictly:
            raise Misconfigured(f"{name} is not a setting. They are: {', '.join(NAMES)}.")
