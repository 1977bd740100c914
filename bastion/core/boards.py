"""From a game to the board that its player may see."""

from contextlib import suppress
from dataclasses import replace

from bastion.core.context import Context
from bastion.core.game import Game
from bastion.core.scores import Score
from bastion.core.views import Action, Advice, Board, BoardId, Ending, Outlook
from bastion.engine.cards import Card
from bastion.engine.moves import write_line
from bastion.engine.outlook import has_no_way_forward
from data import expiry, games, puzzles, races
from data.challenges import standings
from data.errors import StorageError
from data.puzzles import results

_LOST = (Outlook.STUCK, Outlook.NO_WAY_FORWARD, Outlook.LOST)


async def show(
    context: Context,
    game: Game,
    *,
    verdict: Outlook | None = None,
    advice: Advice | None = None,
    held: Card | None = None,
    miss: Miss | None = None,
) -> Board:
    """A move may have just been saved, so no trouble with the database stops its board from being shown."""
    if game.is_public and not game.was_watched:
        with suppress(StorageError):  # the next look tries again
            await games.mark_public(context.db, game.id)
    board = _board(game, _dead_end(game) or verdict, advice, held, miss)
    with suppress(StorageError):
        return await _with_consequences(context, game, board) if board.ending else board
    return board


def _board(
    game: Game, outlook: Outlook | None, advice: Advice | None, held: Card | None, miss: Miss | None
) -> Board:
    history, is_won = game.history, game.position.is_won
    blunder = advice.blunder if advice and not advice.is_rewound else None
    is_lost = outlook in _LOST or blunder is not None
    never_could = game.is_impossible or history.at_start or (blunder is not None and not blunder.turn)
    actions = game.mode.allows(game)
    if never_could or not is_lost:
        actions.discard(Action.REWIND)
    if game.is_a_newcomers and Action.MOVE in actions:
        actions.add(Action.TUTORIAL)
    is_best = is_won and game.best_line == write_line(history.line)
    return Board(
        id=BoardId(game.id, game.revision),
        player_id=game.player_id,
        about=game.mode.about(game),
        position=game.position,
        last_move=history.last_move,
        last_turn=() if history.at_start else history.played[-1].moves,
        moves=history.moves,
        at_start=history.at_start,
        has_moved=game.has_moved,
        actions=frozenset(actions),
        preferences=game.preferences,
        autoplay=game.mode.autoplay(game.preferences),
        is_public=game.is_public,
        # A win or a closed game stands as it was, whatever help has come since.
        aided=game.best.aided if game.best and is_best else game.aided if game.is_open else game.was_aided,
        is_helped=game.aided,
        take_back=game.take_back,
        difficulty=game.difficulty,
        par=game.par,
        best=game.best,
        is_best=is_best,
        ending=_ending(game),
        outlook=outlook,
        is_lost=is_lost,
        is_hopeless=is_lost and never_could,
        advice=advice,
        held=held,
        miss=miss,
    )


def _ending(game: Game) -> Ending | None:
    if game.mode.is_out_of_time(game):
        return Ending.OUT_OF_TIME
    if game.position.is_won:
        return Ending.WON
    return None if game.is_open else Ending.GIVEN_UP if game.has_moved else Ending.REPLACED


def _dead_end(game: Game) -> Outlook | None:
    if not game.is_open or not has_no_way_forward(game.position):
        return None
    return Outlook.STUCK if game.position.is_stuck else Outlook.NO_WAY_FORWARD


async def _with_consequences(context: Context, game: Game, board: Board) -> Board:
    db, player_id = context.db, game.player_id
    match board.about:
        case AboutPuzzle(number=int(number), is_rated=True) if result := await puzzles.result(
            db, player_id, number
        ):
            # A loss is settled at the first miss, so other puzzles may have moved the rating since.
            now = (
                round(latest.rating) if (latest := await puzzles.rating_of(db, player_id)) else result.rating
            )
            return replace(board, new_rating=NewRating(now, result.gain if now == result.rating else None))
        case AboutRace(race_id=race_id):
            race = (stored := await races.get(db, race_id)) and await standings(db, stored, context.now)
            return replace(
                board, race_result=RaceResult(race or None, await races.best(db, player_id, race_id))
            )
    if game.day and board.ending is Ending.WON:
        win = Score(board.aided, board.moves)
        board = replace(board, is_unranked=await results.is_unranked(db, game, win, context.player.server_id))
    return await _with_standing(context, game, board) if game.mode.keeps_streak else board


async def _with_standing(context: Context, game: Game, board: Board) -> Board:
    assert game.day
    board = replace(board, streak=await rankings.streak(context))
    server_id = context.player.server_id
    if server_id is None or game.day < context.today or await expiry.is_dormant(context.db, server_id):
        return board
    contest = Contest.DEAL if game.deal else Contest.MINI
    if ranking := await results.small_ranking(context.db, server_id, contest, game.day, game.player_id):
        return replace(board, ranking=ranking)
    async with context.if_there_is_time():  # others' leaderboards may be ahead of it
        board = replace(board, ranking=await rankings.of_day(context, contest, game.day))
    return board
