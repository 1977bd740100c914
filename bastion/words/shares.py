"""What a share says, and why a game cannot be shared."""

from bastion.features.practice.views import AboutDeal
from bastion.features.puzzles.views import AboutMini
from bastion.features.shares.refusals import ShareRefusal
from bastion.features.shares.views import DayResult, Shared
from bastion.words import _, later, plural, speaking
from bastion.words.base import FeatureWords
from bastion.words.days import day_name
from bastion.words.practice import DealWords
from bastion.words.puzzles import squares
from bastion.words.scores import fire_words, misses_words, score_words


def share_text(shared: Shared) -> str:
    """Return plain text, so that it reads the same wherever it is pasted."""
    about, result = shared.about, shared.day_result
    if isinstance(about, AboutMini):
        return _mini_text(about, result)
    if result:
        return _daily_text(about, result)
    return "\n".join([DealWords[AboutDeal]().title(about), *challenge_lines(shared, about)])


def share_text_in(shared: Shared, language: str) -> str:
    with speaking(language):
        return share_text(shared)


def challenge_lines(shared: Shared, about: AboutDeal) -> list[str]:
    if about.best:
        lines = [_("Won: {score}. Can you do better?", score=score_words(about.best, about.par))]
    else:
        lines = [
            plural(
                "Got {count} card home. Can you do better?",
                "Got {count} cards home. Can you do better?",
                shared.cards_home,
            )
        ]
    lines += [_("Played with take-back.")] if about.take_back else []
    return lines + (_squares_and_streak(shared.day_result) if shared.day_result else [])


def unranked_words(result: DayResult | None) -> list[str]:
    return [_("unranked")] if result and result.is_unranked else []


def _daily_text(about: AboutDeal, result: DayResult) -> str:
    assert about.best
    score = score_words(about.best, about.par)
    lines = [
        _("Daily Bastion · {day}", day=day_name(result.day)),
        " · ".join(
            [score if about.best.aided else _("{moves}, no help", moves=score), *unranked_words(result)]
        ),
    ]
    return "\n".join(lines + _squares_and_streak(result))


def _mini_text(mini: AboutMini, result: DayResult | None) -> str:
    score = [misses_words(mini.steps.total_misses), *([_("with help")] if mini.steps.hinted else [])]
    heading = [_("Bastion Mini · {day}", day=day_name(mini.day)), *score, *unranked_words(result)]
    streak = [fire_words(result.streak)] if result and result.streak else []
    return "\n".join([" · ".join(heading), squares(mini.steps), *streak])


def _squares_and_streak(result: DayResult) -> list[str]:
    strip = "".join("🟩" if cards > 4 else "🟨" if cards else "⬜" for cards in result.sent_home)
    return [strip, fire_words(result.streak)] if result.streak else [strip]


WORDS = FeatureWords(
    refusals={
        ShareRefusal.JUST_SHARED: later(
            "You've just shared that here. Share it somewhere else, or again in an hour."
        ),
        ShareRefusal.NO_CHALLENGE: later(
            "This deal cannot be won, so it makes no challenge. Start another with /play."
        ),
        ShareRefusal.NOWHERE_TO_SHARE: later("I have no channel to share this in. Copy the text instead."),
        ShareRefusal.TOO_MANY_SHARES: lambda refusal: plural(
            "The limit is {count} share a minute. Try again in a minute.",
            "The limit is {count} shares a minute. Try again in a minute.",
            refusal.values["most"],
        ),
    }
)
