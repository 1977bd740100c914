"""Making the board that a player may see of a game."""

from contextlib import suppress

from bastion.core.advice import Advice
from bastion.core.context import Context
from bastion.core.elsewhere import elsewhere_in
from bastion.core.game import AnyGame
from bastion.core.views import Action, Board, BoardId, Outlook
from bastion.engine.cards import Card
from bastion.engine.outlook import has_no_way_forward
from data import games
from data.errors import StorageError

_LOST = (Outlook.STUCK, Outlook.NO_WAY_FORWARD, Outlook.LOST)
_LAST_CARDS = 3  # each adds 6 KB to the picture of a win, and a millisecond to drawing it


async def show(
    context: Context,
    game: AnyGame,
    *,
    verdict: Outlook | None = None,
    advice: Advice | None = None,
    held: Card | None = None,
) -> Board:
    """Return the board that the player may see of a game."""
    mode, history, outlook = game.mode, game.history, _dead_end(game) or verdict
    if game.is_public and not game.was_watched:
        with suppress(StorageError):  # a saved move must be shown, and the next look tries again
            await games.mark_public(context.db, game.id)
    blunder = advice.blunder if advice and not advice.is_rewound else None
    is_lost = outlook in _LOST or blunder is not None
    never_could = game.is_impossible or history.at_start or (blunder is not None and not blunder.turn)
    actions = mode.allows(game)
    if never_could or not is_lost:
        actions.discard(Action.REWIND)
    about = await mode.about(context, game)
    return Board(
        id=BoardId(game.id, game.revision),
        owner_id=game.owner.id,
        is_shared=game.owner.is_group,
        is_current=game.is_current,
        about=about,
        position=game.position,
        last_move=history.last_move,
        last_turn=() if history.at_start else history.played[-1].moves,
        last_cards=history.last_cards_home(_LAST_CARDS) if game.position.is_won else (),
        moves=history.moves,
        at_start=history.at_start,
        has_moved=game.has_moved,
        actions=frozenset(actions),
        preferences=game.preferences,
        autoplay=game.autoplay,
        is_public=game.is_public,
        ending=game.ending,
        outlook=outlook,
        is_lost=is_lost,
        is_hopeless=is_lost and never_could,
        advice=advice or about.advice,
        held=held,
        elsewhere=elsewhere_in(game) if Action.UNDO in actions else None,
    )


def _dead_end(game: AnyGame) -> Outlook | None:
    if not game.is_open or not has_no_way_forward(game.position):
        return None
    return Outlook.STUCK if game.position.is_stuck else Outlook.NO_WAY_FORWARD
