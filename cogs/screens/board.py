"""The board: its words, its picture, and the controls under it."""

from bastion.engine.moves import write_line
from bastion.engine.outlook import has_no_way_forward
from bastion.engine.position import Position
from bastion.engine.solver import Verdict
from bastion.play.calendar import end_of
from bastion.play.game import Game, Kind
from bastion.play.lessons import LESSONS
from bastion.play.preferences import Preferences
from cogs.kit.screen import GOLD, GREEN, RED, Screen, Upload
from cogs.screens.board_controls import controls
from cogs.screens.look import Look
from cogs.screens.words import count, game_name, mention, moment, score
from renderer import Marks, Theme, describe, draw_board, text_board

_COACH = {
    Verdict.WINNABLE: "Coach: this game can still be won.",
    Verdict.IMPOSSIBLE: "Coach: this game cannot be won from here. Undo or Rewind.",
    Verdict.UNKNOWN: "Coach: I can't tell just now.",
}


def board_screen(game: Game, look: Look) -> Screen:
    position = game.position
    is_dead = game.is_open and not position.is_won and has_no_way_forward(position)
    is_lost = is_dead or look.can_rewind or look.verdict is Verdict.IMPOSSIBLE
    lines = _won(game, look) if position.is_won else [_status(game), _prompt(game, look, is_dead)]
    if game.line_on_show and game.history.at_start:
        lines.append(f"Best line: ||{' '.join(w for w in game.line_on_show.split() if 'home' not in w)}||")
    may_be_seen = game.kind is Kind.PRACTICE
    is_watched = may_be_seen and (game.is_public or game.preferences.public)
    move, origin = game.history.last_move or (None, None)
    marks = Marks(move and move.card, origin, look.hint, look.held)
    # Clients cache pictures by name, so each different picture gets its own.
    name = f"board-{game.id}-{game.revision}-{look.held or ''}{'hint' if look.hint else ''}"
    words, picture = show_position(position, marks, game.preferences, name)
    return Screen(
        content=f"{mention(game.player_id)}'s game" if is_watched else None,
        title=game_name(game),
        text="\n".join(filter(None, [*lines, words])),
        picture=picture,
        colour=GOLD if position.is_won else RED if is_lost or not game.is_open else GREEN,
        rows=[look.answers] if look.answers else controls(game, look, is_lost),
        private=not game.opens_in_public,
        fit_for_public=may_be_seen,
    )


def show_position(
    position: Position, marks: Marks, preferences: Preferences, name: str
) -> tuple[str | None, Upload | None]:
    """A text board or a picture, as the player prefers."""
    if preferences.text_board:
        return "\n" + text_board(position, marks), None
    theme = theme_of(preferences)
    return None, Upload(
        draw_board(position, marks, theme), f"{name.rstrip('-')}-{theme}.png", describe(position)
    )


def theme_of(preferences: Preferences) -> Theme:
    return Theme(preferences.cards) if preferences.cards in tuple(Theme) else Theme.FOUR_COLOUR


def _status(game: Game) -> str | None:
    if game.kind is Kind.LESSON:
        return None
    facts = [
        f"**{count(game.history.moves, 'move')}**",
        f"{game.position.cards_home}/52 home",
        game.difficulty,
        game.day and game.par,
        game.aided and "aided",
        game.take_back and "take-back",
        game.day and not game.is_today and "unranked",
    ]
    return " · ".join(str(fact) for fact in facts if fact)


def _prompt(game: Game, look: Look, is_dead: bool) -> str | None:
    if not game.is_open:
        ending = "This game was given up" if game.has_moved else "This game was replaced"
        return f"{ending}. Review it, play it again, or start a new one."
    if look.held:
        return f"Where should **{look.held.label}** go? Tap a place, or Cancel."
    if look.note:
        return look.note
    if is_dead:
        way_out = "Start a new game." if game.history.at_start else "Undo, Rewind or Restart."
        if game.position.is_stuck:
            return f"**You're stuck:** no card can move. {way_out}"
        return f"**There is no way forward:** no card can ever go home again. {way_out}"
    if look.verdict:
        return _COACH[look.verdict]
    if game.kind is Kind.LESSON:
        step = LESSONS[game.deal - 1].guidance(game.position)
        return step[1] if step else "That works too. Send every card home, or Undo to rejoin the lesson."
    return _welcome(game) if game.history.at_start else None


def _welcome(game: Game) -> str:
    if game.is_first and not game.has_moved:
        return "Send every card home. Tap a card below to move it, or take the one-minute **Tutorial**."
    if game.day and game.is_today:
        best = f"Your best: {score(game.best.moves, game.best.aided)}." if game.best else "Fewest moves wins."
        return f"{best} Undo and Restart are free. Ends {moment(end_of(game.day), 'R')}."
    return "Tap a card below to move it. Build up or down in suit."


def _won(game: Game, look: Look) -> list[str | None]:
    if game.kind is Kind.LESSON:
        return ["### You won!", LESSONS[game.deal - 1].moral]
    moves = game.history.moves
    is_best = game.best is not None and game.best.line == write_line(game.history.line)
    aided = game.best.aided if game.best and is_best else game.aided
    lines: list[str | None] = [f"### You won in {count(moves, 'move')}!"]
    lines.append(" ".join(filter(None, [_against_par(game), "Aided win." if aided else None])))
    if game.take_back:
        lines.append("Take-back games stay out of your records.")
    if game.day:
        lines += _daily_standing(game, look, is_best)
    return [*lines, look.note]


def _against_par(game: Game) -> str | None:
    if game.par is None:
        return None
    over = game.history.moves - game.par.moves
    if game.par.is_proven:
        return (
            f"That's {over:,} over par ({game.par.moves})."
            if over
            else f"That's par: no win is shorter than {game.par.moves}."
        )
    return f"The best known line takes {game.par.moves}." if over > 0 else "That's the best known line."


def _daily_standing(game: Game, look: Look, is_best: bool) -> list[str | None]:
    facts = []
    if look.ranking and look.ranking.own:
        facts.append(f"Place {look.ranking.own.place} of {look.ranking.total} here")
    if not game.is_today:
        facts.append("The ranking has closed")
    if look.streak and look.streak.current:
        facts.append(f"🔥 {look.streak.current}-day streak")
    stands = (
        f"Your best stands: {score(game.best.moves, game.best.aided)}." if game.best and not is_best else None
    )
    can_improve = game.is_today and game.par and game.best and game.best.moves > game.par.moves
    again = "Restart to try for fewer: your best win counts." if can_improve and not game.aided else None
    return [stands, " · ".join(facts), again]
