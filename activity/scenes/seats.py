"""Who is at a group's board."""

from collections.abc import Iterable

from activity.parts import Json, present
from bastion.features.table.views import Seated
from bastion.words.together import name_words


def seats_json(company: Iterable[Seated], viewer_id: int) -> list[Json]:
    """A player's id stays on the server."""
    return [
        present(name=name_words(name), holding=str(held) if held and player_id != viewer_id else None)
        for player_id, name, held in company
    ]
