"""What the board says when it has a question, or advice."""

from discord import ButtonStyle

from bastion.engine.notation.choices import in_words
from bastion.engine.position import Variant
from bastion.play.coach import Advice, purpose
from bastion.play.dealer import Wanted
from bastion.play.game import Game, Kind
from cogs.kit.clicks import click_id
from cogs.kit.screen import Screen, button
from cogs.screens.look import Look


def not_yours(public_deal: tuple[Variant, int] | None) -> Screen:
    if public_deal:
        offer = button("Play this deal", click_id("deal", *public_deal), ButtonStyle.primary)
        return Screen(
            content="That's someone else's game. You can play the same deal yourself.", rows=[[offer]]
        )
    offer = button("Play", "play", ButtonStyle.primary)
    return Screen(content="That's someone else's game. Start your own with /play.", rows=[[offer]])


def ask_to_replace(game: Game, wanted: Wanted) -> Look:
    cost = "" if game.take_back else " It will count as a loss."
    return Look(
        note=f"**Give up this unfinished game?**{cost}",
        answers=[
            # First, because this is where New was: a doubled tap must not give the game up.
            button("Keep playing", click_id("board", game.id)),
            button("Start new game", click_id("replace", game.id, *wanted), ButtonStyle.danger),
        ],
    )


def ask_before_help(game: Game, help_name: str, agreeing_id: str) -> Look:
    stands = " The win you have stands." if game.best else ""
    return Look(
        note=f"**After a {help_name}, any win today is aided:** it ranks below unaided wins, for half the "
        f"points. Your streak is safe.{stands}",
        answers=[
            button(f"Use {help_name}", agreeing_id, ButtonStyle.danger),
            button("Cancel", click_id("board", game.id)),
        ],
    )


def advice_look(advice: Advice, *, rewound: bool = False) -> Look:
    game, move, blunder = advice
    if move:
        why = purpose(game.position, move)
        return Look(
            hint=move, note=f"Hint: **{in_words(game.position, move)}**" + (f" {why}." if why else ".")
        )
    if blunder is None:
        return Look(note="I can't tell whether this can be won. Make a move, and ask again.")
    if not blunder.turn:
        way_out = "Restart" if game.kind is Kind.LESSON else "Start a new game"
        return Look(note=f"**This deal never could be won**, whatever you played. {way_out}.")
    culprit = f"move {blunder.move_number}, **{blunder.words}**"
    if rewound:
        return Look(note=f"Rewound to just before {culprit}. This can still be won: try something else.")
    return Look(
        note=f"This game cannot be won now. It was lost by {culprit}. Tap Rewind to take it back.",
        can_rewind=True,
    )
