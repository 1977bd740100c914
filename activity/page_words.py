"""What the page must be able to say by itself: before the server answers, or when it cannot."""

from bastion.engine.cards import DECK
from bastion.engine.moves import Place
from bastion.words import _, in_context, language, later, translate
from bastion.words.moves import card_name, place_name

# The page fills these in.
_PATTERNS = {
    "pile": later("{place}: {cards}"),
    "emptyPile": later("{place}: empty"),
    "holding": later("Holding {card}."),
    "holdingFor": later("Holding {card}. Places for it: {places}."),
    "putBack": later("{card} is put back."),
    "goesOnOne": later("{card} goes on {other}."),
    "goesOnTwo": later("{card} goes on {lower} or {higher}."),
}


def page_words() -> dict[str, object]:
    sentences = {
        "board": _("The cards"),
        "tools": _("Game controls"),
        "menu": _("Menu"),
        "close": _("Close"),
        "copy": in_context("button", "Copy"),
        "copied": _("Copied"),
        "seated": _("At the table"),
        "keys": keys_words(),
        "whichWay": _("Which way should the run lie?"),
        "saved": in_context("every move is stored", "Saved"),
        "saving": _("Saving…"),
        "thinking": _("Thinking…"),
        "lostSaved": _("Reconnecting… Every move is saved."),
        "lostUnsaved": _("Reconnecting… Your last move may not be saved yet."),
        "savedAfterAll": _("Connected again. Your last move is saved."),
        "unreachable": _("I can't reach the bot just now. I'll keep trying."),
        "notSignedIn": not_signed_in_words(),
    }
    return {
        "language": language(),
        "cards": {str(card): card_name(card) for card in DECK},
        "ranks": {str(card)[0]: card.rank_label for card in DECK},
        "places": {str(place): place_name(place) for place in Place},
        "say": sentences | {name: translate(pattern) for name, pattern in _PATTERNS.items()},
    }


def keys_words() -> str:
    return _(
        "Arrow keys move between cards. Enter plays one. Space picks it up and puts it down, and Escape puts "
        "it back. 1 to 9, 0, A, B and H act like Space at a column, a cell or home. U undoes, Y redoes, "
        "I gives a hint and M opens the menu."
    )


def not_signed_in_words() -> str:
    return _("Discord did not sign you in. Close this and open it again, or type /table for a link.")


def no_session_words() -> str:
    return _("This link has been used or has expired. Type /table in Discord for a new one.")
