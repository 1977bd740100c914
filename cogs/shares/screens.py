"""What a player shows to a channel: a daily result, or a replay that is also a challenge."""

from discord import ButtonStyle

from bastion.features.practice.views import AboutDeal
from bastion.features.puzzles.views import AboutMini
from bastion.features.shares.views import DayResult, Replay, Shared
from bastion.words import _, in_context, plural
from bastion.words.boards import title
from bastion.words.days import day_name
from bastion.words.puzzles import squares
from bastion.words.scores import fire_words, misses_words, score_words
from cogs.challenges import challenge_words
from cogs.kit.clicks import click_id
from cogs.kit.markup import mention
from cogs.kit.screen import GOLD, GREEN, Screen, Upload, button


def result_text(about: AboutDeal, result: DayResult) -> str:
    """Plain text, so that it reads the same wherever it is pasted."""
    assert about.best
    score = score_words(about.best, about.par)
    lines = [
        _("Daily Bastion · {day}", day=day_name(result.day)),
        " · ".join([score if about.best.aided else _("{moves}, no help", moves=score), *_unranked(result)]),
    ]
    return "\n".join(lines + _squares_and_streak(result))


def mini_text(mini: AboutMini, result: DayResult | None) -> str:
    steps = mini.steps
    facts = [
        misses_words(steps.total_misses),
        *([_("with help")] if steps.hinted else []),
        *_unranked(result),
    ]
    lines = [" · ".join([_("Bastion Mini · {day}", day=day_name(mini.day)), *facts]), squares(steps)]
    return "\n".join(lines + ([fire_words(result.streak)] if result and result.streak else []))


def copy_screen(text: str, *, was_seen: bool) -> Screen:
    """A phone copies a message's words whole, so the label sits apart, in an embed."""
    if was_seen:
        return Screen(content=text, text=_("Shared. To post it anywhere else, copy this message."))
    return Screen(content=text, text=_("Only you can see my replies here. To post it, copy this message."))


def replay_screen(shared: Shared, about: AboutDeal, replay: Replay) -> Screen:
    challenge, name = replay.challenge, title(about)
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
    lines += _squares_and_streak(shared.day_result) if shared.day_result else []
    in_words = plural(
        "A replay of {game}, {count} move.", "A replay of {game}, {count} moves.", shared.moves, game=name
    )
    accept = click_id("challenge", challenge.id)
    return Screen(
        content=challenge_words(challenge),
        title=" · ".join([name, *_unranked(shared.day_result)]),
        text="\n".join(lines),
        picture=Upload(replay.picture, f"replay-{challenge.id}.gif", in_words),
        colour=GOLD if about.best else GREEN,
        rows=[
            [
                button(in_context("button", "Play this deal"), accept, ButtonStyle.success),
                button(in_context("button", "Refresh"), click_id("standings", challenge.id)),
            ]
        ],
        private=False,
    )


def _unranked(result: DayResult | None) -> list[str]:
    return [_("unranked")] if result and result.is_unranked else []


def _squares_and_streak(result: DayResult) -> list[str]:
    strip = "".join("🟩" if cards > 4 else "🟨" if cards else "⬜" for cards in result.sent_home)
    return [strip, fire_words(result.streak)] if result.streak else [strip]


def share_screen(shared: Shared) -> tuple[Screen, str | None]:
    """Give the message for the channel, and its text to copy unless it is a replay."""
    about, result = shared.about, shared.day_result
    if isinstance(about, AboutMini):
        text, play = mini_text(about, result), click_id("mini", about.day)
    elif shared.replay:
        return replay_screen(shared, about, shared.replay), None
    else:
        assert result  # only a day's deal is kept secret, and so has no replay
        text, play = result_text(about, result), click_id("daily", result.day)
    rows = [[button(in_context("button", "Play"), play, ButtonStyle.success)]]
    return Screen(content=signed(shared.player_id, text), rows=rows, private=False), text


def signed(player_id: int, text: str) -> str:
    return f"{mention(player_id)}\n{text}"
