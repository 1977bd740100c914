"""Why a move is right, and what a wrong one costs, in a puzzle or in the review of a game."""

from collections.abc import Iterable

from bastion.engine.cards import Card
from bastion.engine.puzzles import (
    Basic,
    Cost,
    Drawback,
    Goal,
    Harm,
    Idea,
    Proof,
    Purpose,
    Reason,
)
from bastion.words import _, later, plural
from bastion.words.moves import move_words

_MOST_CARDS_NAMED = 4

IDEAS = {
    Idea.REVERSE_A_RUN: later("reverse a run"),
    Idea.EMPTY_A_COLUMN: later("empty a column"),
    Idea.FREE_A_CELL: later("free a cell"),
    Idea.BUILD_UPWARD: later("build upward"),
    Idea.UNCOVER_A_NEIGHBOUR: later("uncover a neighbour"),
    Idea.START_A_RUN: later("start a run"),
    Idea.SAVE_A_PLACE: later("save a free place"),
    Idea.UNTANGLE_SUITS: later("untangle the suits"),
}
_IDEA_TIPS = {
    Idea.REVERSE_A_RUN: later("Move the top card of a run, then put the next card on it."),
    Idea.EMPTY_A_COLUMN: later("An empty column takes any card, so clear a short one."),
    Idea.FREE_A_CELL: later("Get a card out of a cell, and the cell can hold another."),
    Idea.BUILD_UPWARD: later("A card can wait on its lower neighbour, and move on later."),
    Idea.UNCOVER_A_NEIGHBOUR: later("When a card has nowhere good to go, dig out its neighbour."),
    Idea.START_A_RUN: later("Put a card where its neighbour can follow it: two cards then share one place."),
    Idea.SAVE_A_PLACE: later("Put a card on its neighbour, and keep the free place for one that has none."),
    Idea.UNTANGLE_SUITS: later("When suits block each other, move one of the cards that block."),
}
_BASICS = {
    Basic.FREE_A_CARD: later(
        "**Home** is the four piles at the top right. Cards go there by themselves, lowest first, "
        "but K♥ covers 10♥. Tap K♥, then any empty place."
    ),
    Basic.BUILD_ON_A_NEIGHBOUR: later(
        "A card can also go on its neighbour: the same suit, one higher or lower. Tap Q♠, then K♠."
    ),
    Basic.DO_NOT_BURY: later(
        "Move the two cards off 9♦. Don't put one on a lower ♦: that card has to go home first."
    ),
}
_GOALS = {
    Purpose.FREE: later("That card was in the way of {card}."),
    Purpose.UNCOVER: later("That card was in the way of {card}, where {helped} can go."),
    Purpose.RELEASE: later("It uncovers {card}, which can then move."),
    Purpose.EMPTY_COLUMN: later("It helps to empty a column for {helped}."),
    Purpose.FREE_CELL: later("It frees a cell for {helped}."),
    Purpose.CARRY: later("There, {helped} can go on it."),
}
_HARMS = {
    Harm.BURIES: later("On {base} it would have to move again."),
    Harm.COVERS: later("On {base} it would be in the way when {base} has to leave."),
    Harm.TAKES_NEIGHBOUR: later("On {base} it would take the place that {card} needs."),
    Harm.TAKES_CELL: later("In a cell it would take the place that {card} uses later."),
    Harm.TAKES_COLUMN: later("In an empty column it would take the place that {card} uses later."),
    Harm.CANNOT_CARRY: later("If it were in a cell, {card} could not go on it."),
}


def idea_words(idea: Idea) -> str:
    """Name an idea, and say in a sentence how to use it."""
    return " ".join([_("The idea: **{idea}**.", idea=_(IDEAS[idea])), idea_tip(idea)])


def idea_tip(idea: Idea) -> str:
    return _(_IDEA_TIPS[idea])


def warm_up_words(basic: Basic) -> str:
    return _(_BASICS[basic])


def cost_words(cost: Cost, par: int) -> str:
    if cost.moves is None:
        return _("After that, the game cannot be won.")
    if cost.proof is Proof.EXACT:
        return plural(
            "That still wins, but takes {count} move, not {par}.",
            "That still wins, but takes {count} moves, not {par}.",
            cost.moves,
            par=par,
        )
    if cost.proof is Proof.WINS:
        return plural(
            "That still wins, but takes at least {count} move, not {par}.",
            "That still wins, but takes at least {count} moves, not {par}.",
            cost.moves,
            par=par,
        )
    return plural(
        "If that wins at all, it takes at least {count} move, not {par}.",
        "If that wins at all, it takes at least {count} moves, not {par}.",
        cost.moves,
        par=par,
    )


def played_words(reason: Reason) -> str:
    """Say what the bot played after three misses, and why."""
    move = move_words(reason.position, reason.move)
    return " ".join([_("That's three misses, so I played **{move}**.", move=move), why_words(reason)])


def caption_words(reason: Reason) -> str:
    """Return a move and its reason, without markup, for one frame of a solution."""
    return " ".join([f"{move_words(reason.position, reason.move)}.", why_words(reason)]).strip()


def why_words(reason: Reason) -> str:
    """Say why this card, and why there. It may name later moves, and is blank if nothing is known."""
    sentences = []
    goal = reason.goal
    if reason.home:
        sentences.append(_sent_home(reason))
    if goal and goal.card not in reason.home:
        sentences.append(fill_goal(_GOALS[goal.purpose], goal))
    # Any player can see a burial for themselves, so another drawback says more.
    drawbacks = sorted(reason.drawbacks, key=lambda drawback: drawback.harm is Harm.BURIES)
    return " ".join([*sentences, *(_drawback_words(reason, drawback) for drawback in drawbacks[:1])])


def right_words(reason: Reason) -> str:
    """Praise a right move. What it uncovers or frees is left unsaid, since that points to the next one."""
    return " ".join([_("✅ Right."), *([_sent_home(reason)] if reason.home else [])])


def _sent_home(reason: Reason) -> str:
    home = reason.home
    if len(home) > _MOST_CARDS_NAMED:
        return plural(
            "That frees {card}, and {count} card goes home.",
            "That frees {card}, and {count} cards go home.",
            len(home),
            card=home[0].label,
        )
    return _("That sends {cards} home.", cards=_list(home))


def _drawback_words(reason: Reason, drawback: Drawback) -> str:
    base = reason.position.top(drawback.move.to)
    return _(_HARMS[drawback.harm], card=drawback.card.label, base=base.label if base else "")


def fill_goal(sentence: str, goal: Goal) -> str:
    card, helped = (each.label if each else "" for each in (goal.card, goal.helped))
    return _(sentence, card=card, helped=helped)


def _list(cards: Iterable[Card]) -> str:
    return ", ".join(card.label for card in cards)
