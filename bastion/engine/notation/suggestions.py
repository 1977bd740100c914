"""What a player who is part-way through typing might mean."""

import re

from bastion.engine.aids import Aids
from bastion.engine.errors import MoveError
from bastion.engine.history import History
from bastion.engine.notation.choices import other_moves, taps
from bastion.engine.notation.playing import play_text
from bastion.engine.notation.reading import read_requests

_AS_LETTERS = str.maketrans({"♣": "c", "♦": "d", "♥": "h", "♠": "s", " ": "", "\ufe0e": "", "\ufe0f": ""})


def suggest(history: History, typed: str, aids: Aids) -> list[str]:
    """Whole texts that can be played, each of which carries on from what was typed."""
    typed = typed.strip()
    cut = max(typed.rfind(","), typed.rfind(";")) + 1
    done, partial = typed[:cut], _plain(typed[cut:])
    suggestions = []
    if partial and (after := _after(history, typed, aids)):
        suggestions.append(typed)
    else:
        after = None
    if before := _after(history, done, aids) if done else history:
        suggestions += [
            f"{done} {words}".strip()
            for words, text in _next_moves(before, aids)
            if _plain(words).startswith(partial) or _plain(text).startswith(partial)
        ]
    if after:
        suggestions += [f"{typed}, {words}" for words, _ in _next_moves(after, aids)]
    return list(dict.fromkeys(suggestions))


def _next_moves(history: History, aids: Aids) -> list[tuple[str, str]]:
    position = history.position
    # A run's label is for the menu and cannot be typed, so it is put into words that can.
    return [
        (str(read_requests(choice.text)[0]) if choice.detail else choice.label, choice.text)
        for choice in taps(position) + other_moves(position, take_back=aids.take_back)
    ]


def _after(history: History, text: str, aids: Aids) -> History | None:
    try:
        return play_text(history, text, aids)
    except MoveError:
        return None


def _plain(text: str) -> str:
    return re.sub(r"^t(?=[cdhs])", "10", text.lower().translate(_AS_LETTERS))
