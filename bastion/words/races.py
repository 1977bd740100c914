"""What a race says."""

from bastion.core.views import Board
from bastion.features.races.refusals import RaceRefusal
from bastion.features.races.views import AboutRace, RaceResult
from bastion.words import _, in_context, later, plural
from bastion.words.base import FeatureWords
from bastion.words.puzzles import StepsWords
from bastion.words.scores import misses_words


def race_score(solved: int, misses: int) -> str:
    return plural("{count} solved, {misses}", "{count} solved, {misses}", solved, misses=misses_words(misses))


class RaceWords(StepsWords[AboutRace]):
    def name(self, about: AboutRace) -> str:
        return _("Race · puzzle {number}", number=about.puzzle)

    def score(self, about: AboutRace) -> list[str]:
        return [race_score(about.solved, about.misses)]

    def opening(self, board: Board, about: AboutRace) -> list[str]:
        if about.puzzle == 1:
            return super().opening(board, about)
        if about.lost_the_last:
            last = _("Puzzle {number} does not count, since I had to move in it.", number=about.puzzle - 1)
        else:
            last = _("✅ You solved puzzle {number}.", number=about.puzzle - 1)
        return [last, _("**Here is puzzle {number}.**", number=about.puzzle)]

    def progress(self, about: AboutRace) -> list[str]:
        is_lost = about.miss and about.miss.played_instead
        return super().progress(about) + (
            [_("Finish it to go on, but it will not count.")] if is_lost else []
        )

    def victory(self, board: Board, about: AboutRace) -> list[str | None]:
        race, best = about.result or RaceResult(None, 0)
        racers = race.racers if race and len(race.racers) > 1 else []
        own = next((racer for racer in racers if racer.player_id == board.owner_id), None)
        return [
            _("Your race is over"),
            race_score(about.solved, about.misses),
            _("🏅 That's your personal best!")
            if about.solved > best
            else _("Your best: {score}.", score=best),
            own and _("Place {place} of {total} here", place=own.place, total=len(racers)),
        ]


WORDS = FeatureWords(
    boards={AboutRace: RaceWords()},
    refusals={
        RaceRefusal.RACE_CLOSED: later("It's too late to join that race. Start another with /race."),
        RaceRefusal.RACE_FULL: later("That race has its ten racers. Start another with /race."),
        RaceRefusal.RACED_ALREADY: later("You have had your turn in that race. Start another with /race."),
        RaceRefusal.WOULD_STOP_RACING: later("**Stop racing?** Your score stands, and you can't rejoin."),
        RaceRefusal.NO_HINTS: later("Races have no hints. A miss gives you a clue."),
        RaceRefusal.TOO_MANY_RACES: lambda refusal: plural(
            "The limit is {count} race a minute. Try again in a minute.",
            "The limit is {count} races a minute. Try again in a minute.",
            refusal.values["most"],
        ),
    },
    answers={
        RaceRefusal.WOULD_STOP_RACING: lambda: (
            in_context("button", "End game"),
            in_context("button", "Keep playing"),
        )
    },
)
