"""One step of a review."""

from enum import StrEnum

from discord import ButtonStyle

from bastion.engine.notation.choices import turn_in_words
from bastion.play.game import Kind
from bastion.play.reviews import Review
from cogs.kit.clicks import click_id
from cogs.kit.screen import Control, Screen, button
from cogs.screens.board import show_position
from cogs.screens.words import count, game_name
from renderer import Marks


class Track(StrEnum):
    MINE = "mine"
    BEST = "best"


def review_screen(review: Review, track: Track, turn: int) -> Screen:
    game = review.game
    track = track if review.solved else Track.MINE
    steps = review.played if track is Track.MINE else review.solved
    last = len(steps) - 1
    turn = min(turn, last)
    whose = "Your game" if track is Track.MINE else "Solver's line"
    if turn:
        move = turn_in_words(steps[turn - 1].position, steps[turn].moves)
        lines = [f"{whose}, turn {turn} of {last}: **{move}**"]
    else:
        lines = [f"{whose}, at the deal"]
    lines.append(_comment(review, turn) if track is Track.MINE else f"This line wins in {last} ({game.par}).")
    name = f"review-{game.id}-{game.revision}-{track}-{turn}"
    words, picture = show_position(steps[turn].position, Marks.after(steps[turn]), game.preferences, name)

    def go(label: str, to: int, on: Track = track) -> Control:
        # The label keeps the ids apart when two buttons lead to the same turn.
        custom_id = click_id("review", game.id, on, max(to, 0), False, label)
        return button(label, custom_id, enabled=on is not track or (to != turn and 0 <= to <= last))

    slip = next((slip for slip in review.slips if slip > turn), turn)
    if track is Track.MINE:
        switch = [go("Find slip", slip), go("Solver's line", 0, Track.BEST) | {"disabled": not review.solved}]
    else:
        switch = [go("Your game", 0, Track.MINE)]
    forward = go("Next", turn + 1) | {"style": ButtonStyle.primary.value}
    return Screen(
        title=f"Review · {game_name(game)}",
        text="\n".join(filter(None, [*lines, words])),
        picture=picture,
        rows=[
            [go("Start", 0), go("Back", turn - 1), forward, go("End", last)],
            [*switch, button("Close", click_id("board", game.id))],
        ],
        fit_for_public=game.kind is Kind.PRACTICE,
    )


def _comment(review: Review, turn: int) -> str:
    wasted, lost_at = review.findings
    if lost_at == 0:
        return "This deal never could be won."
    if turn == 0:
        summary = f"The win was lost at turn {lost_at}." if lost_at else ""
        if sum(wasted):
            summary += f" About {count(sum(wasted), 'move')} could have been saved."
        return f"{summary.strip()} Tap Find slip." if summary else "I found no wasted move."
    if lost_at and turn >= lost_at:
        return "❌ **This move lost the game.**" if turn == lost_at else "The game was already lost."
    if wasted[turn - 1]:
        return f"⚠️ This wasted about {count(wasted[turn - 1], 'move')}."
    return "✅ As good as any move I found."
