"""The tutorial: tiny positions, played on the real board."""

from typing import NamedTuple

from bastion.engine.aids import collect, tap
from bastion.engine.cards import Card
from bastion.engine.position import Position


class Lesson(NamedTuple):
    title: str
    position: Position
    steps: tuple[tuple[str, str], ...]  # the card to tap, and what to say before it
    moral: str

    def guidance(self, position: Position) -> tuple[Card, str] | None:
        """The card to tap and why, or None if the player has left the lesson's path."""
        on_path = self.position
        for name, words in self.steps:
            card = Card.parse(name)
            if on_path == position:
                return card, words
            on_path = collect(on_path.play(tap(on_path, card)))[0]
        return None


LESSONS = (
    Lesson(
        "Build down",
        Position.parse("JHQH - KH - - - - - - - - -"),
        (
            (
                "QH",
                "Win by sending every card home, Ace to King in each suit. J♥ goes next, but only a "
                "column's top card can move: the one shown whole.\n**Tap Q♥** to put it on K♥.",
            ),
        ),
        "A card can go on its own suit, one rank above it. Cards go home by themselves.",
    ),
    Lesson(
        "Use the cells",
        Position.parse("QCQDKCKD - - - - - - - - - - -"),
        (
            (
                "KD",
                "Two Kings block the Queens. A cell holds any one card.\n**Tap K♦** to park it in cell a.",
            ),
            ("KC", "K♦ will go home from there when its turn comes.\n**Tap K♣** to park it in cell b."),
        ),
        "There are only two cells, so empty them early and keep one free.",
    ),
    Lesson(
        "Build up",
        Position.parse("QDKS - JSQS - - - - - - - KD -"),
        (
            ("KS", "Cards build both ways: one rank higher works too.\n**Tap K♠** to put it on Q♠."),
            ("KS", "That freed the diamonds, and a cell. Now dig out J♠.\n**Tap K♠** again."),
            ("QS", "One more card is in the way.\n**Tap Q♠**."),
        ),
        "Same suit, one rank up or down. King and Ace are not neighbours.",
    ),
    Lesson(
        "Reverse a run",
        Position.parse("QCQDTHJHQHKH - - - - - - - - - KC KD"),
        (
            ("KH", "10♥ is buried and the cells are full. An empty column takes any card.\n**Tap K♥**."),
            ("QH", "Now the run can follow, card by card.\n**Tap Q♥**."),
            ("JH", "The run is turning over, lowest card on top.\n**Tap J♥**."),
        ),
        "One empty column can reverse a whole run. The menu does it in one go, and offers every other move.",
    ),
)
