"""The board: its words, its picture, and the controls under it."""

from collections.abc import Sequence

from bastion.core.preferences import Preferences
from bastion.core.views import Action, Board, Ending
from bastion.engine.position import Position
from bastion.features.daily.views import AboutDaily
from bastion.features.races.views import AboutRace
from bastion.words import _, boards, language
from bastion.words.scores import score_words
from cogs.kit.board_controls import controls
from cogs.kit.markup import mention, moment
from cogs.kit.screen import GOLD, GREEN, RED, Control, Screen, Upload
from renderer import Marks, describe, draw_board, text_board
from renderer.as_preferred import theme_named


def board_screen(
    board: Board,
    *,
    is_watched: bool,
    note: str | None,
    answers: Sequence[Control],
    menu_page: int,
    has_table: bool,
) -> Screen:
    """When the note is a question, its answers replace every other control."""
    lines: list[str | None]
    is_finished = board.ending in (Ending.WON, Ending.OUT_OF_TIME)
    if is_finished:
        heading, *rest = boards.victory(board)
        lines = [f"### {heading}", *rest, note if board.ending is Ending.WON else None]
    else:
        lines = [boards.status(board), note if note and not board.ending else _prompt(board)]
    if isinstance(board.about, AboutRace) and not is_finished:
        lines.append(_("⏱️ Time is up {when}.", when=moment(board.about.ends_at, "R")))
    hint = board.advice.move if board.advice else None
    move, origin = board.last_move or (None, None)
    name = f"board-{board.id.game_id}-{board.id.revision}-{board.held or ''}{'hint' if hint else ''}"
    marks = Marks(move and move.card, origin, hint, board.held)
    words, picture = show_position(board.position, marks, board.preferences, name)
    return Screen(
        content=_("{player}'s game", player=mention(board.player_id)) if is_watched else None,
        title=boards.title(board.about),
        text="\n".join(filter(None, [*lines, words])),
        picture=picture,
        colour=GOLD if is_finished else RED if board.is_lost or board.ending or board.miss else GREEN,
        rows=[answers] if answers else controls(board, menu_page, has_table),
        private=not board.is_public,
    )


def show_position(
    position: Position, marks: Marks, preferences: Preferences, name: str
) -> tuple[str | None, Upload | None]:
    """A text board or a picture, as the player prefers."""
    if preferences.text_board:
        return "\n" + text_board(position, marks), None
    theme = theme_named(preferences.cards)
    # Clients cache pictures by name, so each different picture gets its own.
    name = f"{name.rstrip('-')}-{theme}-{language()}.png"
    return None, Upload(draw_board(position, marks, theme), name, describe(position))


def _prompt(board: Board) -> str | None:
    if board.held:
        return _("Where should **{card}** go? Tap a place, or Cancel.", card=board.held.label)
    return boards.prompt(board) or (_welcome(board) if board.at_start else None)


def _welcome(board: Board) -> str:
    if board.given_up:
        return _("Here is a new deal. **Last game** reviews the one that you gave up.")
    if Action.TUTORIAL in board.actions and not board.has_moved:
        return _("Send every card home. Tap a card below to move it, or take the one-minute **Tutorial**.")
    if isinstance(board.about, AboutDaily) and board.about.ends_at:
        aim = (
            _("Your best: {score}.", score=score_words(board.best)) if board.best else _("Fewest moves wins.")
        )
        return " ".join(
            [aim, _("Undo and Restart are free. Ends {when}.", when=moment(board.about.ends_at, "R"))]
        )
    return _("Tap a card below to move it. Build up or down in suit.")
