"""The answer to a miss: its cost, what it spoils, and the clues that the step has earned."""

from bastion.engine.puzzles import Damage, Nudge, Purpose, Spoiled, Trait, WrongMove
from bastion.features.puzzles.views import Miss
from bastion.words import _, later
from bastion.words.moves import move_words
from bastion.words.reasons import cost_words, fill_goal, played_words

_DAMAGES = {
    Damage.BURIES: later("It buries {card}, which has to go home first."),
    Damage.COVERS: later("It covers {card}, which you will need."),
    Damage.TAKES_PLACE: later("It takes a free place that another card needs."),
    Damage.CANNOT_CARRY: later("In a cell, no card can go on it."),
    Damage.NEEDLESS: later("It spends a move on a card that can stay where it is."),
    Damage.NO_CHANGE: later("It only swaps one empty column for another."),
}
_TRAITS = {
    Trait.BUILDS: later("💡 Put a card on its neighbour."),
    Trait.BLOCKER: later("💡 Move a card that covers a lower one of its own suit."),
    Trait.NO_BLOCKER: later("💡 Move a card that covers no lower one of its own suit."),
    Trait.DIGS: later("💡 Dig for a card that can go home next."),
    Trait.PREPARES: later("💡 Prepare first: the card to move covers none that can go home next."),
    Trait.SUITS: later("💡 The suit to move: {suits}."),
}
_FIRST = {
    Purpose.FREE: later("First, work toward {card}."),
    Purpose.UNCOVER: later("First uncover {card}, so that {helped} can go on it."),
    Purpose.RELEASE: later("First uncover {card}, so that it can move."),
    Purpose.EMPTY_COLUMN: later("First empty a column for {helped}."),
    Purpose.FREE_CELL: later("First free a cell for {helped}."),
    Purpose.CARRY: later("First move a neighbour of {helped}, so that {helped} can follow it."),
}


def miss_lines(miss: Miss) -> list[str]:
    """Answer a step's first, second or third miss. At the third, the bot plays the advised move."""
    wrong = miss.wrong
    verdict = [_("❌ Not **{move}**.", move=move_words(wrong.position, wrong.move))]
    verdict.append(cost_words(wrong.cost, wrong.par))
    # Later clues take its room on a phone, unless only the place is still in question.
    if wrong.spoiled and (miss.number == 1 or (wrong.is_right_card and not miss.played_instead)):
        verdict.append(_spoiled_words(wrong.spoiled))
    rest = [played_words(wrong.advice.reason)] if miss.played_instead else clue_lines(miss)
    return [" ".join(verdict), *rest]


def clue_lines(miss: Miss) -> list[str]:
    """Return a line for each clue so far on a step."""
    lines = [_nudge_words(miss.nudge)] if miss.nudge else []
    return [*lines, _card_words(miss.wrong)] if miss.number > 1 else lines


def _spoiled_words(spoiled: Spoiled) -> str:
    return _(_DAMAGES[spoiled.damage], card=spoiled.card.label if spoiled.card else "")


def _nudge_words(nudge: Nudge) -> str:
    suits = [f"**{suit.symbol}**" for suit in nudge.suits]
    if len(suits) > 1:
        suits = [_("{first} or {last}", first=", ".join(suits[:-1]), last=suits[-1])]
    return _(_TRAITS[nudge.trait], suits="".join(suits))


def _card_words(wrong: WrongMove) -> str:
    (aim, first), card = wrong.advice.aim, wrong.advice.move.card
    words = [_("💡 Aim to free {card}.", card=aim.label)]
    if wrong.is_right_card:
        return " ".join([*words, _("**{card}** is the right card, but not there.", card=card.label)])
    if first:
        words.append(fill_goal(_FIRST[first.purpose], first))
    return " ".join([*words, _("The card to move is **{card}**.", card=card.label)])
