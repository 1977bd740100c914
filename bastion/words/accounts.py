"""The names and meanings of a player's settings."""

from bastion.features.accounts.refusals import AccountRefusal
from bastion.words import later, plural
from bastion.words.base import FeatureWords

SWITCHES = {
    "autoplay": (later("Autoplay"), later("One tap moves a card. Off: tap it, then where it goes.")),
    "winnable": (later("Winnable"), later("Random deals can always be won.")),
    "auto_collect": (later("Auto-collect"), later("Cards go home by themselves.")),
    "auto_complete": (later("Auto complete"), later("Finishes the game once it is sorted.")),
    "coach": (later("Coach"), later("Says if you can still win. Counts as help. Never in the full deal.")),
    "rankings": (later("Rankings"), later("You appear on leaderboards.")),
    "public": (later("Public boards"), later("The channel can watch your practice games.")),
    "text_board": (later("Text board"), later("Words instead of the picture, for screen readers.")),
}
DECKS = {
    "four-colour": later("Four-colour cards"),
    "classic": later("Classic cards"),
    "high-contrast": later("High-contrast cards"),
}


WORDS = FeatureWords(
    refusals={
        AccountRefusal.TOO_MANY_EXPORTS: lambda refusal: plural(
            "The limit is {count} export a minute. Try again in a minute.",
            "The limit is {count} exports a minute. Try again in a minute.",
            refusal.values["most"],
        ),
        AccountRefusal.EXPORT_TOO_LARGE: later(
            "Your data is too large to send here. Ask whoever runs this bot for it."
        ),
    }
)
