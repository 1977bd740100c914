"""What a puzzle's board says, in either front end."""

from bastion.core.views import Board
from bastion.engine.puzzles import Mistake
from bastion.features.puzzles.views import MISSES_A_STEP, AboutMini, AboutPuzzle, Miss, Steps
from bastion.features.races.views import AboutRace, RaceResult
from bastion.words import _, later, plural
from bastion.words.days import day_name
from bastion.words.moves import move_words
from bastion.words.reasons import IDEAS as IDEAS

AnyPuzzle = AboutPuzzle | AboutMini | AboutRace

_FLAWS = {
    Mistake.LOSES: later("After that, the game can't be won at all."),
    Mistake.BURIES: later("That buries {card}, which has to go home first."),
    Mistake.NEEDLESS: later("You can win without moving {card}."),
    Mistake.USES_ROOM: later("{card} does have to move, but you need that free place for something else."),
    Mistake.WRONG_PLACE: later("{card} is a good card to move, but not to there."),
    Mistake.TOO_SOON: later("{card} has to move, but not yet."),
}


def title(about: AnyPuzzle) -> str:
    match about:
        case AboutMini(day=day):
            name = _("Mini · {day}", day=day_name(day))
        case AboutRace(puzzle=number):
            name = _("Race · puzzle {number}", number=number)
        case AboutPuzzle(number=None):
            name = _("From your game")
        case AboutPuzzle(number=number):
            name = _("Puzzle {number}", number=number)
    return _("{name} · win in {par}", name=name, par=len(about.steps.misses))


def squares(steps: Steps) -> str:
    """One a step. They name no card."""
    return "".join(_square(steps, step) for step in range(len(steps.misses)))


def misses_words(misses: int) -> str:
    return plural("{count} miss", "{count} misses", misses) if misses else _("no misses")


def race_score(solved: int, misses: int) -> str:
    return plural("{count} solved, {misses}", "{count} solved, {misses}", solved, misses=misses_words(misses))


def status(about: AnyPuzzle) -> str:
    steps = about.steps
    facts = [
        squares(steps),
        plural("**{count} move to go**", "**{count} moves to go**", len(steps.misses) - steps.done),
    ]
    if isinstance(about, AboutRace):
        facts.append(race_score(about.solved, about.misses))
    elif steps.total_misses:
        facts.append(misses_words(steps.total_misses))
    if isinstance(about, AboutMini) and not about.is_ranked:
        facts.append(_("unranked"))
    if isinstance(about, AboutPuzzle) and not about.is_rated:
        facts.append(_("unrated"))
    return " · ".join(facts)


def prompt(board: Board, about: AnyPuzzle) -> str:
    if board.miss:
        return _miss(board.miss)
    steps = about.steps
    if steps.done and any(steps.misses[steps.done :]):
        return _("Your last move was a miss, so I took it back. Try again.")
    if steps.done and steps.misses[steps.done - 1] >= MISSES_A_STEP:
        return _("After three misses, I played the last move. Your turn.")
    if steps.done:
        return _("✅ Right. Keep going.")
    if isinstance(about, AboutRace) and about.puzzle > 1:
        return _("Here is the next one.")
    task = plural(
        "Send every card home in {count} move. Cards go home by themselves, for free.",
        "Send every card home in {count} moves. Cards go home by themselves, for free.",
        len(about.steps.misses),
    )
    rule = _("A top card moves onto its own suit, one rank up or down, or to any empty place.")
    if steps.earlier_misses:
        return " ".join([task, rule, _("Your misses from before you deleted your data still count.")])
    is_at_stake = (
        isinstance(about, AboutPuzzle) and about.is_rated and not (steps.total_misses or steps.hinted)
    )
    return " ".join([task, rule, _("A miss or a hint counts as a loss.")] if is_at_stake else [task, rule])


def finish(board: Board, about: AnyPuzzle) -> list[str]:
    if isinstance(about, AboutRace):
        return [_("Your race is over"), race_score(about.solved, about.misses), *_race_result(board, about)]
    steps = about.steps
    facts = [squares(steps), misses_words(steps.total_misses), *([_("aided")] if steps.hinted else [])]
    if isinstance(about, AboutPuzzle) and not about.is_rated:
        facts.append(_("unrated"))
    lines = [_("Solved!"), " · ".join(facts)]
    if board.miss:
        lines.append(_miss(board.miss))
    if steps.idea:
        lines.append(_("The idea: **{idea}**.", idea=_(IDEAS[steps.idea])))
    if (rating := board.new_rating) and rating.gain is None:
        lines.append(_("Your rating is now {rating}.", rating=rating.rating))
    elif rating:
        lines.append(_("Your rating: {rating} ({gain})", rating=rating.rating, gain=f"{rating.gain:+}"))
    return lines


def _square(steps: Steps, step: int) -> str:
    if step >= steps.done:
        return "⬜"
    if steps.misses[step] >= MISSES_A_STEP:
        return "🟥"
    return "🟦" if step in steps.hinted else "🟨" if steps.misses[step] else "🟩"


def _miss(miss: Miss) -> str:
    card = miss.flaw.card.label if miss.flaw.card else ""
    why = _(_FLAWS[miss.flaw.code], card=card)
    if miss.played_instead:
        onward = _(
            "That's three misses, so I played **{move}**.",
            move=move_words(miss.position, miss.played_instead),
        )
    else:
        onward = _("Try again.")
    return " ".join([_("❌ Not **{move}**.", move=move_words(miss.position, miss.move)), why, onward])


def _race_result(board: Board, about: AboutRace) -> list[str]:
    race, best = board.race_result or RaceResult(None, 0)
    lines = [
        _("🏅 That's your personal best!") if about.solved > best else _("Your best: {score}.", score=best)
    ]
    racers = race.racers if race else []
    own = next((racer for racer in racers if racer.player_id == board.player_id), None)
    if own and len(racers) > 1:
        lines.append(_("Place {place} of {total} here", place=own.place, total=len(racers)))
    return lines
