import codecs
import re
import subprocess
from pathlib import Path

import pytest

from bot.problems import Misconfigured
from bot.settings import NAMES, load_settings

TOKEN = "MTAwMA.fake.to-ken_1"
PLAIN = f"DISCORD_TOKEN={TOKEN}\nBASTION_WORKERS=2\n"
EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text()


def load(content, **environment):
    Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(environment)


def refusal(content, **environment):
    with pytest.raises(Misconfigured) as error:
        load(content, **environment).require_token()
    assert "\n" not in str(error.value) and "fake" not in str(error.value)
    assert error.value.__context__ is None or error.value.__suppress_context__
    return str(error.value)


SAVED_AS = {
    "plain": PLAIN,
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "two files joined": "".join(f"\ufeff{line}\n" for line in PLAIN.splitlines()),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "no last newline": PLAIN.strip(),
    "UTF-16 from PowerShell": codecs.BOM_UTF16_LE + PLAIN.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "UTF-16 unmarked": PLAIN.encode("utf-16-le"),
    "UTF-16 big-endian, unmarked": PLAIN.encode("utf-16-be"),
    "added to by PowerShell's >>": b"# settings\r\n" + PLAIN.encode("utf-16-le"),
    "Windows-1252 comment": f"# café\n{PLAIN}".encode("cp1252"),
    "double quotes": re.sub("=(.*)", r'="\1"', PLAIN),
    "single quotes": re.sub("=(.*)", r"='\1'", PLAIN),
    "curly quotes": re.sub("=(.*)", r"=“\1”", PLAIN),
    "spaces": re.sub("(.*)=(.*)", r"  \1 = \2 \t", PLAIN),
    "no-break spaces": PLAIN.replace("=", "\u00a0=\u00a0"),
    "zero-width space": PLAIN.replace("=", "=\u200b"),
    "export": re.sub("(?m)^(?=.)", "export ", PLAIN),
    "lower case": PLAIN.replace("DISCORD_TOKEN", "discord_token"),
    "comments": f"# mine\n\n{PLAIN}".replace(TOKEN, f"{TOKEN}  # the test bot"),
    "Bot prefix": PLAIN.replace(TOKEN, f"Bot {TOKEN}"),
    "quoted Bot prefix": PLAIN.replace(TOKEN, f'"Bot {TOKEN}"'),
    "added above the example": PLAIN + EXAMPLE,
    "added below the example": EXAMPLE + PLAIN,
    "another program's settings": f"{PLAIN}COMPOSE_PROJECT_NAME=games\n",
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_works_however_it_was_saved(content):
    settings = load(content)
    assert (settings.require_token(), settings.workers) == (TOKEN, 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (EXAMPLE, "DISCORD_TOKEN is not set"),
        (TOKEN, "Line 1 of .* is not NAME=value"),
        (f"\nDISCORD_TOKEN: {TOKEN}", "Line 2 of .* is not NAME=value"),
        (f'DISCORD_TOKEN="{TOKEN}\nBASTION_WORKERS="2"', "Line 1 .* quote that is not closed"),
        (f"$env:DISCORD_TOKEN={TOKEN}", "Line 1 of .* is not NAME=value"),
        (f"DISCORD_TOKEN=<{TOKEN}>", "symbol that no token has"),
        (f"DISCORD_TOKEN={TOKEN} {TOKEN}", "a space"),
        (f"{PLAIN}DISCORD_TOKEN=another.fake", "Line 3 .* a second time"),
        (b"# settings\n" + PLAIN.encode("utf-16"), "Line 2 .* in UTF-8"),
        (f"{PLAIN}BASTION_DATABASE=café.db".encode("cp1252"), "Line 3 .* not in UTF-8"),
        (f"{PLAIN}BASTION_DATABASE=игры.db".encode("utf-16-le"), "Line 3 .* not in UTF-8"),
        ("BASTION_DATABASE=postgresql:/me:fake@db/games", "must be a path, or a URL"),
        ("BASTION_DATABASE=postgresql://me:fake/games", "must be a path, or a URL"),
        ("BASTION_DATABASE=me:fake@db/games", "must be a path, or a URL"),
        ("BASTION_DATABASE=host=db password=fake", "must be a path, or a URL"),
        ("BASTION_BACKUP_FOLDER=postgresql://me:fake@db/games", "must be a path"),
        ("BASTION_PRIVACY_URL=https://me:fake@example.org", "must be an address"),
        ("BASTION_CONTACT=" + "x" * 201, "at most 200 characters"),
        (f"{PLAIN}BASTION_CONTACT={TOKEN}", "shown to players"),
        ("BASTION_TABLE_URL=example.org", "needs BASTION_TABLE_PORT"),
        ("BASTION_TABLE_PORT=80\nBASTION_TABLE_URL=ftp://example.org", "must be an address"),
        ("BASTION_TABLE_PORT=80\nBASTION_HEALTH_PORT=80", "different ports"),
        ("{\\rtf1\\ansi " + PLAIN, "plain text"),
        (f"DISCORD_TOKN={TOKEN}", "Did you mean DISCORD_TOKEN"),
        (f"BASTION_TOKEN={TOKEN}", "Did you mean DISCORD_TOKEN"),
        ("BASTION_DATABSE=x", "Did you mean BASTION_DATABASE"),
        ("BASTION_COLOUR=red", "BASTION_COLOUR is not a setting"),
        (f"BASTION_WORKERS={TOKEN}", "BASTION_WORKERS must be a number"),
        ("BASTION_WORKERS=0", "BASTION_WORKERS must be a number"),
        ("BASTION_HEALTH_PORT=65536", "must be a port"),
        ("BASTION_LOG_FORMAT=xml", "must be plain or json"),
        ("BASTION_BACKUP_DAYS=-1", "must be a number of days"),
        ("BASTION_DATABASE=~nobody-here/x", "must be a path"),
        ("BASTION_SHARD_IDS=0-3", "needs BASTION_SHARD_COUNT"),
        ("BASTION_SHARD_IDS=0-4\nBASTION_SHARD_COUNT=4", "allows only 0 to 3"),
        ("BASTION_SHARD_IDS=3-0\nBASTION_SHARD_COUNT=4", "must be shard numbers"),
        ("BASTION_SHARD_IDS=0-99999999999\nBASTION_SHARD_COUNT=4", "must be shard numbers"),
    ],
    ids=lambda value: re.sub(r"\W+", "-", str(value))[:30],
)
def test_a_refusal_names_the_cause_and_never_the_token(content, cause):
    assert re.search(cause, refusal(content))


def test_the_environment_wins_unless_it_is_blank():
    settings = load(PLAIN, BASTION_WORKERS='"3"', DISCORD_TOKEN=" ")
    assert (settings.workers, settings.require_token()) == (3, TOKEN)
    assert TOKEN not in repr(settings)


def test_a_typo_in_the_environment_is_caught_but_an_ssh_gateways_names_are_not():
    assert "Did you mean BASTION_WORKERS" in refusal(PLAIN, BASTION_WORKER="2")
    assert load(PLAIN, BASTION_HOST="gateway", BASTION_PORT="22", BASTION_USER="me").workers == 2


def test_a_file_that_notepad_renamed_is_pointed_out():
    Path(".env.txt").write_text(PLAIN)
    with pytest.raises(Misconfigured, match=r"rename it to \.env"):
        load_settings({}).require_token()


def test_a_virtual_environment_called_dot_env_is_ignored():
    Path(".env").mkdir()
    assert load_settings({"DISCORD_TOKEN": TOKEN}).require_token() == TOKEN


@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_backslashes_in_a_windows_path_are_kept(quote):
    assert (
        load(f"BASTION_DATABASE={quote}C:\\new\\bot.db{quote}").database == Path("C:\\new\\bot.db").resolve()
    )


def test_paths_and_shards_are_read_as_people_write_them(folder):
    settings = load("BASTION_DATABASE=~/b.db\nBASTION_SHARD_COUNT=8\nBASTION_SHARD_IDS=6, 0-2,1")
    assert (settings.database, settings.shard_ids) == (Path.home().resolve() / "b.db", (0, 1, 2, 6))
    assert load("").database == folder / "share/bastion/bastion.sqlite3"


@pytest.mark.parametrize(
    ("given", "whole"),
    [
        ("postgresql://me:fake@db:5432/games", "postgresql://me:fake@db:5432/games"),
        ('"postgres://me:fake@db/games?sslmode=require"', "postgresql://me:fake@db/games?sslmode=require"),
        ("PostgreSQL+asyncpg://me:fake@[::1]:5432/games", "postgresql://me:fake@[::1]:5432/games"),
        ("postgresql://me:f@ke/#?:$HOME%@db/games", "postgresql://me:f%40ke%2F%23%3F%3A%24HOME%25@db/games"),
        ("postgresql://me:f%40ke@one,two:6432/games", "postgresql://me:f%40ke@one,two:6432/games"),
        ("postgresql://db:5432/games?password=f@ke", "postgresql://:@db:5432/games?password=f@ke"),
        ("postgresql:///games?host=/run/postgresql", "postgresql://:@/games?host=/run/postgresql"),
    ],
)
def test_a_url_is_read_as_people_paste_it_and_never_shows_its_password(given, whole):
    settings = load(f"BASTION_DATABASE={given}")
    assert settings.database.whole == whole and "ke" not in f"{settings.database} {settings.database!r}"


def in_compose(**env_file):
    """The container's environment. Compose fills in ${A:-b} as a shell does."""
    service = (Path(__file__).parents[2] / "compose.yaml").read_text().partition("    depends_on")[0]
    return env_file | {
        name: subprocess.check_output(["/bin/sh", "-c", f'printf %s "{value}"'], env=env_file, text=True)
        for name, value in re.findall(r"(?m)^      ([A-Z_]+): (.*)", service)
    }


@pytest.mark.skipif(not Path("/bin/sh").exists(), reason="needs a shell")
def test_compose_uses_a_url_from_the_file_and_its_volume_in_place_of_a_path():
    def database(**env_file):
        return str(load("", **in_compose(**env_file)).database)

    hosted, own = "postgresql://me@db.example.com/games", "postgresql://bastion@postgres/bastion"
    assert database(BASTION_DATABASE=hosted) == hosted
    assert database() == database(BASTION_DATABASE="/home/me/b.sqlite3") == "/data/bastion.sqlite3"
    assert database(BASTION_DATABASE=hosted, COMPOSE_DATABASE=own) == own
    assert database(COMPOSE_DATABASE="/data/other.sqlite3") == "/data/other.sqlite3"
    assert in_compose(PGPASSWORD="mine")["PGPASSWORD"] == "mine"
    with pytest.raises(Misconfigured, match="must be a path, or a URL"):
        database(BASTION_DATABASE="postgresql:/me@db/games")


def test_the_example_and_the_manual_have_every_setting():
    assert set(re.findall(r"(?m)^(?:# )?([A-Z_]+)=", EXAMPLE)) == set(NAMES)
    manual = (Path(__file__).parents[2] / "docs/operating.md").read_text("utf-8")
    assert set(re.findall(r"(?m)^\| `([A-Z_]+)` \|", manual)) == set(NAMES)


def test_every_value_in_the_example_is_valid():
    assert load(re.sub(r"# (?=BASTION_\w+=)", "", EXAMPLE)).shard_ids == (0, 1, 2, 3)


@pytest.mark.skipif(not Path("/bin/sh").exists(), reason="needs a shell")
def test_in_compose_a_domain_name_alone_turns_the_table_on():
    settings = load("TABLE_DOMAIN=cards.example.org", **in_compose(TABLE_DOMAIN="cards.example.org"))
    assert (settings.table_port, settings.table_url) == (8090, "https://cards.example.org")
    assert load("", **in_compose()).table_port is None
