"""One step of a review."""

from enum import StrEnum

from discord import ButtonStyle

from bastion.features.reviews.views import Review
from bastion.words import _, in_context
from bastion.words.boards import title
from bastion.words.moves import line_words
from bastion.words.reviews import own_step, solvers_step
from cogs.kit.board_screen import show_position
from cogs.kit.clicks import click_id
from cogs.kit.screen import Control, Screen, button
from renderer import Marks


class Track(StrEnum):
    MINE = "mine"
    BEST = "best"


def review_screen(review: Review, track: Track, turn: int) -> Screen:
    board, (game_id, revision) = review.board, review.board.id
    track = track if review.solved else Track.MINE
    steps = review.played if track is Track.MINE else review.solved
    last = len(steps) - 1
    turn = min(turn, last)
    lines = (own_step if track is Track.MINE else solvers_step)(review, turn)
    if track is Track.BEST and not turn:
        line = line_words(move for step in steps for move in step.moves)
        lines.append(_("Best line: ||{line}||", line=line))
    if not turn and review.solved:
        lines.append("-# " + _("Later wins of this deal count as aided."))
    name = f"review-{game_id}-{revision}-{track}-{turn}"
    words, picture = show_position(steps[turn].position, Marks.after(steps[turn]), board.preferences, name)

    def go(label: str, key: str, to: int, on: Track = track) -> Control:
        # The key keeps the ids apart when two buttons lead to the same turn.
        custom_id = click_id("review", game_id, on, max(to, 0), False, key)
        return button(label, custom_id, enabled=on is not track or (to != turn and 0 <= to <= last))

    if track is Track.MINE:
        slip = next((slip for slip in review.slips if slip > turn), turn)
        to_the_best = go(in_context("button", "Solver's line"), "other", 0, Track.BEST)
        switch = [
            go(in_context("button", "Find slip"), "slip", slip),
            to_the_best | {"disabled": not review.solved},
        ]
    else:
        switch = [go(in_context("button", "Your game"), "other", 0, Track.MINE)]
    retry = button(
        in_context("button", "Try your slip as a puzzle"), click_id("slip", game_id), ButtonStyle.success
    )
    return Screen(
        title=_("Review · {game}", game=title(board.about)),
        text="\n".join(filter(None, [*lines, words])),
        picture=picture,
        rows=[
            [
                go(in_context("button", "Start"), "start", 0),
                go(in_context("button", "Back"), "back", turn - 1),
                go(in_context("button", "Next"), "next", turn + 1) | {"style": ButtonStyle.primary.value},
                go(in_context("button", "End"), "end", last),
            ],
            [*switch, button(in_context("button", "Close"), click_id("board", game_id))],
            [retry] if review.has_a_puzzle else [],
        ],
    )
