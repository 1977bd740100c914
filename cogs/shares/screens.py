"""What a player shows to a channel: a daily result, or a replay that is also a challenge."""

from datetime import date

from discord import ButtonStyle

from bastion.features.practice.views import AboutDeal
from bastion.features.puzzles.views import AboutMini
from bastion.features.rankings.views import Contest
from bastion.features.shares.views import QueuedResult, Replay, Shared
from bastion.words import in_context, plural
from bastion.words.boards import title
from bastion.words.shares import challenge_lines, share_text, unranked_words
from cogs.challenges import challenge_words
from cogs.kit.clicks import click_id
from cogs.kit.markup import mention, name_of
from cogs.kit.navigation import menu_button
from cogs.kit.screen import GOLD, GREEN, Control, Screen, Upload, button


def copy_screen(text: str, label: str) -> Screen:
    """Offer a share's text to copy. A phone copies a message's words whole, so the label is in an embed."""
    return Screen(content=text, text=label, rows=[[menu_button()]])


def replay_screen(shared: Shared, about: AboutDeal, replay: Replay) -> Screen:
    challenge, name = replay.challenge, title(about)
    in_words = plural(
        "A replay of {game}, {count} move.", "A replay of {game}, {count} moves.", shared.moves, game=name
    )
    accept = click_id("challenge", challenge.id)
    return Screen(
        content=challenge_words(challenge),
        title=" · ".join([name, *unranked_words(shared.day_result)]),
        text="\n".join(challenge_lines(shared, about)),
        picture=Upload(replay.picture, f"replay-{challenge.id}.gif", in_words),
        colour=GOLD if about.best else GREEN,
        rows=[
            [
                button(in_context("button", "Play"), accept, ButtonStyle.success),
                button(in_context("button", "Refresh"), click_id("standings", challenge.id)),
            ]
        ],
        private=False,
    )


def share_screen(shared: Shared) -> tuple[Screen, str | None]:
    """Return the message for the channel, and its text to keep unless it is a replay."""
    about, result, text = shared.about, shared.day_result, share_text(shared)
    if isinstance(about, AboutMini):
        play = _play_button(Contest.MINI, about.day)
    elif shared.replay:
        return replay_screen(shared, about, shared.replay), None
    else:
        assert result  # only a day's deal is kept secret, and so has no replay
        play = _play_button(Contest.DEAL, result.day)
    return Screen(content=signed(shared.player_id, text), rows=[[play]], private=False), text


def queued_screen(share: QueuedResult) -> Screen:
    """Draw a share for the thread. It has a name, since a mention would add its player to the thread."""
    rows = [[_play_button(share.contest, share.day)]] if share.contest and share.day else []
    return Screen(content=f"**{name_of(share.player_id, share.name)}**\n{share.text}", rows=rows)


def _play_button(contest: Contest, day: date) -> Control:
    action = "mini" if contest is Contest.MINI else "daily"
    return button(in_context("button", "Play"), click_id(action, day), ButtonStyle.success)


def signed(player_id: int, text: str) -> str:
    return f"{mention(player_id)}\n{text}"
