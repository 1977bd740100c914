"""What the board of a day's deal says."""

from bastion.core.views import Action, Board
from bastion.features.daily.refusals import DailyRefusal
from bastion.features.daily.views import AboutDaily
from bastion.words import _, later
from bastion.words.base import FeatureWords
from bastion.words.days import day_name
from bastion.words.practice import DealWords
from bastion.words.rankings import standing_words
from bastion.words.scores import par_words, score_words

_COST_OF_HELP = {
    Action.HINT: later("**After a hint, any win today counts as won with help.**"),
    Action.REWIND: later("**After a rewind, any win today counts as won with help.**"),
    Action.REVIEW: later("**After a review, any win today counts as won with help.**"),
}


class DailyWords(DealWords[AboutDaily]):
    def title(self, about: AboutDaily) -> str:
        if about.deal is None:
            return _("Full deal · {day}", day=day_name(about.day))
        return _("Full deal · {day} · deal {deal}", day=day_name(about.day), deal=about.deal)

    def deal_facts(self, about: AboutDaily) -> list[object]:
        return [*super().deal_facts(about), about.par and par_words(about.par)]

    def more_facts(self, about: AboutDaily) -> list[object]:
        return [*super().more_facts(about), not about.ends_at and _("unranked")]

    def victory(self, board: Board, about: AboutDaily) -> list[str | None]:
        best = about.best
        can_improve = about.ends_at and about.par and best and best.moves > about.par.moves
        return [
            *super().victory(board, about),
            _("Your best stands: {score}.", score=score_words(best)) if best and not about.is_best else None,
            standing_words(about.standing, is_closed=not about.ends_at),
            _("Restart to try for fewer moves: your best win counts.")
            if can_improve and not about.is_helped
            else None,
        ]

    def cost_of_help(self, about: AboutDaily, action: Action) -> str:
        cost = [
            _(_COST_OF_HELP[action]),
            _("It ranks below wins without help, for half the points. Your streak is safe."),
        ]
        return " ".join([*cost, _("The win you have stands.")] if about.best else cost)


WORDS = FeatureWords(
    boards={AboutDaily: DailyWords()},
    refusals={
        DailyRefusal.IS_TODAYS_DAILY: later("That is today's full deal, so here it is."),
    },
)
