"""The database's formats. Both kinds of database share their numbers, and every script from the third on."""

from importlib.resources import files

from data.errors import UnusableDatabase


def migrations() -> list[str]:
    """List the scripts. The one at index N takes a database from format N to N + 1."""
    scripts = (
        script for script in files("data").joinpath("migrations").iterdir() if script.name.endswith(".sql")
    )
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda script: script.name)]


def refuse_if_newer(database: object, version: int, newest: int) -> None:
    if version > newest:
        raise UnusableDatabase(
            f"{database} is from a newer Bastion (format {version}; this one reads up to {newest}). "
            "Upgrade Bastion."
        )
