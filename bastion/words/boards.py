"""What a board says, in either front end. `**` marks bold."""

from bastion.core.views import Advice, Board, Ending, Outlook
from bastion.engine.position import Position
from bastion.features.daily.views import AboutDaily
from bastion.features.lessons.views import AboutLesson
from bastion.features.practice.views import AboutDeal
from bastion.features.puzzles.views import AboutMini
from bastion.words import _, plural, puzzles
from bastion.words.days import day_name
from bastion.words.lessons import SCRIPTS
from bastion.words.moves import game_name, move_words, turn_words
from bastion.words.scores import difficulty_name, fire_words, moves_words, par_words, score_words


def title(about: About) -> str:
    match about:
        case AboutDeal(variant, deal):
            return _("{game} · deal {deal}", game=game_name(variant), deal=deal)
        case AboutDaily(day, None):
            return _("Daily · {day}", day=day_name(day))
        case AboutDaily(day, deal):
            return _("Daily · {day} · deal {deal}", day=day_name(day), deal=deal)
        case AboutLesson(number, out_of):
            name = _(SCRIPTS[number - 1].title)
            return _("Lesson {number} of {total} · {name}", number=number, total=out_of, name=name)
    return puzzles.title(about)


def status(board: Board) -> str | None:
    if isinstance(board.about, AboutLesson):
        return None
    if isinstance(board.about, puzzles.AnyPuzzle):
        return puzzles.status(board.about)
    daily = board.about if isinstance(board.about, AboutDaily) else None
    facts = [
        f"**{moves_words(board.moves)}**",
        _("{cards}/52 home", cards=board.position.cards_home),
        board.difficulty and difficulty_name(board.difficulty),
        daily and board.par and par_words(board.par),
        board.aided and _("aided"),
        board.take_back and _("take-back"),
        daily and not daily.ends_at and _("unranked"),
    ]
    return " · ".join(str(fact) for fact in facts if fact)


def prompt(board: Board) -> str | None:
    """What the player should know before their next move, if anything."""
    if board.ending is Ending.GIVEN_UP:
        return _("This game was given up. Review it, play it again, or start a new one.")
    if board.ending is Ending.REPLACED:
        return _("This game was replaced. Review it, play it again, or start a new one.")
    if board.advice:
        return _advice(board.position, board.advice)
    if isinstance(board.about, puzzles.AnyPuzzle):
        return puzzles.prompt(board, board.about)
    if board.outlook:
        return _outlook(board, board.outlook)
    if isinstance(lesson := board.about, AboutLesson):
        if lesson.step is None:
            return _("That works too. Send every card home, or Undo to rejoin the lesson.")
        return _(SCRIPTS[lesson.number - 1].steps[lesson.step])
    return None


def victory(board: Board) -> list[str]:
    """For a win, or a race that has ended: a heading, and the lines under it."""
    if isinstance(board.about, AboutLesson):
        return [_("You won!"), _(SCRIPTS[board.about.number - 1].moral)]
    if isinstance(board.about, puzzles.AnyPuzzle):
        is_closed = isinstance(board.about, AboutMini) and not board.about.is_ranked
        return list(filter(None, [*puzzles.finish(board, board.about), standing(board, is_closed)]))
    lines = [
        plural("You won in {count} move!", "You won in {count} moves!", board.moves),
        " ".join(filter(None, [_against_par(board), _("Aided win.") if board.aided else None])),
        _("Take-back games stay out of your records.") if board.take_back else None,
        *(_days_standing(board, board.about) if isinstance(board.about, AboutDaily) else []),
    ]
    return list(filter(None, lines))


def standing(board: Board, is_closed: bool) -> str:
    facts = []
    if board.ranking and (own := board.ranking.own):
        facts.append(_("Place {place} of {total} here", place=own.place, total=board.ranking.total))
    if board.is_unranked:
        facts.append(_("unranked"))
    if is_closed:
        facts.append(_("The ranking has closed"))
    if board.streak and board.streak.current:
        facts.append(fire_words(board.streak.current))
    return " · ".join(facts)


def _advice(position: Position, advice: Advice) -> str:
    if advice.move:
        return _hint(move_words(position, advice.move), advice)
    if (blunder := advice.blunder) is None:
        return _("I can't tell whether this can be won. Make a move, and ask again.")
    if not blunder.turn:
        return _("**This deal never could be won**, whatever you played. Start a new game.")
    culprit = {"number": blunder.move_number, "move": turn_words(blunder.before, blunder.moves)}
    if advice.is_rewound:
        return _(
            "Rewound to just before move {number}, **{move}**. This can still be won: try something else.",
            **culprit,
        )
    return _(
        "This game cannot be won now. It was lost by move {number}, **{move}**. Tap Rewind to take it back.",
        **culprit,
    )


def _hint(move: str, advice: Advice) -> str:
    if advice.frees:
        return _("Hint: **{move}** frees {card}.", move=move, card=advice.frees.label)
    if advice.digs_toward:
        return _("Hint: **{move}** digs toward {card}.", move=move, card=advice.digs_toward.label)
    if advice.empties is None:
        return _("Hint: **{move}**.", move=move)
    if advice.empties.is_cell:
        return _("Hint: **{move}** empties cell {cell}.", move=move, cell=advice.empties)
    return _("Hint: **{move}** empties column {column}.", move=move, column=advice.empties)


def _outlook(board: Board, outlook: Outlook) -> str:
    match outlook:
        case Outlook.WINNABLE:
            return _("Coach: this game can still be won.")
        case Outlook.UNKNOWN:
            return _("Coach: I can't tell just now.")
        case Outlook.LOST if board.is_hopeless:
            return _("Coach: this deal cannot be won. Start another with New.")
        case Outlook.LOST:
            return _("Coach: this game cannot be won from here. Undo or Rewind.")
        case Outlook.STUCK:
            trouble = _("**You're stuck:** no card can move.")
        case Outlook.NO_WAY_FORWARD:
            trouble = _("**There is no way forward:** no card can ever go home again.")
    if board.is_hopeless:
        return " ".join([trouble, _("This deal cannot be won. Start another with New.")])
    return " ".join([trouble, _("Undo, Rewind or Restart.")])


def _against_par(board: Board) -> str | None:
    if board.par is None:
        return None
    over, par = board.moves - board.par.moves, board.par.moves
    if over > 0 and board.par.is_proven:
        return plural("That's {count} over par ({par}).", "That's {count} over par ({par}).", over, par=par)
    if board.par.is_proven:
        return _("That's par: no win is shorter than {par}.", par=par)
    return _("The best known line takes {par}.", par=par) if over > 0 else _("That's the best known line.")


def _days_standing(board: Board, about: AboutDaily) -> list[str | None]:
    best = board.best
    can_improve = about.ends_at and board.par and best and best.moves > board.par.moves
    return [
        _("Your best stands: {score}.", score=score_words(best)) if best and not board.is_best else None,
        standing(board, is_closed=not about.ends_at),
        _("Restart to try for fewer: your best win counts.") if can_improve and not board.is_helped else None,
    ]
