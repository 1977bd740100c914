"""What a player shows to a channel: a daily result, or a replay that is also a challenge."""

from datetime import date
from itertools import pairwise

from discord import ButtonStyle

from bastion.play.challenges import Challenge
from bastion.play.game import Game, Win
from bastion.play.rankings import Ranking, Streak
from cogs.kit.clicks import click_id
from cogs.kit.screen import GOLD, GREEN, Screen, Upload, button
from cogs.screens.words import count, day_name, game_name, mention, score, standing_line

_SQUARES = 8


def strip(line: str) -> str:
    """The game in eighths, by cards sent home: none, a few or many. It names no card."""
    home_after = [0]
    for move in line.split():
        if move.endswith("home"):
            home_after[-1] += 1
        else:
            home_after.append(0)
    squares = min(_SQUARES, len(home_after))
    cuts = [len(home_after) * square // squares for square in range(squares + 1)]
    sent = (sum(home_after[start:end]) for start, end in pairwise(cuts))
    return "".join("🟩" if cards > 4 else "🟨" if cards else "⬜" for cards in sent)


def result_text(game: Game, day: date, win: Win, streak: Streak) -> str:
    """Plain text, so that it reads the same wherever it is pasted."""
    result = f"{score(win.moves, False, game.par)}, {'aided' if win.aided else 'unaided'}"
    lines = [f"Daily Bastion · {day_name(day)}", result, strip(win.line)]
    return "\n".join(lines + ([f"🔥 {streak.current}-day streak"] if streak.current else []))


def result_screen(game: Game, day: date, text: str) -> Screen:
    play = button("Play", click_id("daily", day), ButtonStyle.success)
    return Screen(content=f"{mention(game.player_id)}\n{text}", rows=[[play]], private=False)


def copy_screen(text: str) -> Screen:
    """A phone copies a message's words whole, so the label sits apart, in an embed."""
    return Screen(content=text, text="Shared. To post it anywhere else, copy this message.")


def replay_screen(
    game: Game, replay: bytes, challenge: Challenge, ranking: Ranking, result: str | None
) -> Screen:
    moves = game.history.moves
    if game.best and game.position.is_won:
        how = f"Won in {score(moves, game.aided if game.day else game.best.aided, game.par)}"
    else:
        how = f"Got {count(game.position.cards_home, 'card')} home"
    how += " with take-back" if game.take_back else ""
    return Screen(
        content=challenge_words(challenge, ranking),
        title=game_name(game),
        text="\n".join(filter(None, [f"{how}. Can you do better?", result])),
        picture=Upload(
            replay, f"replay-{challenge.id}.gif", f"A replay of {game_name(game)}, {count(moves, 'move')}."
        ),
        colour=GOLD if game.position.is_won else GREEN,
        rows=[
            [
                button("Play this deal", click_id("challenge", challenge.id), ButtonStyle.success),
                button("Refresh", click_id("standings", challenge.id)),
            ]
        ],
        private=False,
    )


def challenge_words(challenge: Challenge, ranking: Ranking) -> str:
    lines = [standing_line(standing) for standing in ranking.standings]
    if ranking.total > len(lines):
        lines.append(f"and {ranking.total - len(lines):,} more")
    sender = f" from {mention(challenge.player_id)}" if challenge.player_id else ""
    return "\n".join([f"**Challenge**{sender}: fewest moves wins.", *lines])
