"""The frame for a message that is mostly words."""

from collections.abc import Iterable, Sequence

from cogs.kit.screen import Control, Screen, Upload


def panel(
    title: str, lines: Iterable[str], rows: Sequence[Sequence[Control]] = (), picture: Upload | None = None
) -> Screen:
    """The words stay out of an embed, where a client may show a mention as a bare id."""
    return Screen(content="\n".join([f"### {title}", *lines]), rows=rows, picture=picture)
