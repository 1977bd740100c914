"""The table's menu. It has the order and the names of the home screen in chat."""

from activity.features.base import Asking
from activity.parts import Json, action, button, group, panel, plain
from bastion.core.views import Action, Board
from bastion.features.home.commands import SeeHome
from bastion.features.home.views import Destination, Home
from bastion.words import _, in_context
from bastion.words.home import destination_name, home_lines, home_title


async def menu_panel(asking: Asking, board: Board, *, in_review: bool) -> Json:
    home: Home = await asking.ask(SeeHome())
    actions = _actions(board)

    def buttons(destinations: list[Destination]) -> list[Json]:
        return [
            button(
                destination_name(each), actions[each], style="primary" if each is home.next_thing else None
            )
            for each in destinations
            if each in actions
        ]

    earlier = button(in_context("button", "By day or number…"), action("earlier"))
    typed = button(
        in_context("button", "Move"), action("type"), detail=plain(_("Type a move, such as `7h to 3`"))
    )
    return panel(
        home_title(home),
        home_lines(home),
        group(None, *buttons(home.main)),
        group(_("More"), *buttons(home.more), earlier),
        group(None, field=typed if Action.MOVE in board.actions and not in_review else None),
    )


def _actions(board: Board) -> dict[Destination, Json]:
    """Return what opens each place. Those that are left out exist only in chat."""
    return {
        Destination.MINI: action("mini"),
        Destination.JOURNEY: action("journey"),
        Destination.FULL_DEAL: action("daily"),
        Destination.PLAY: action("resume"),
        Destination.RESULTS: action("standings"),
        Destination.RECORD: action("mini-record"),
        Destination.PUZZLES: action("puzzle"),
        Destination.RACE: action("race"),
        Destination.TOGETHER: action("together"),
        Destination.NEW_GAME: action("choose", variant=board.position.variant),
        Destination.SETTINGS: action("settings"),
        Destination.HELP: action("help"),
    }
