"""The panels that the menu leads to, and that need nothing from the door."""

from activity.messages import PageAction
from activity.page_words import keys_words
from activity.parts import Json, action, button, choice, group, panel
from bastion.core.preferences import Preferences
from bastion.core.views import Board
from bastion.engine.difficulty import Difficulty
from bastion.engine.rules import Variant
from bastion.words import _, in_context, languages
from bastion.words.accounts import DECKS, SWITCHES
from bastion.words.moves import game_name
from renderer.as_preferred import theme_named

_ONLY_FOR_THE_CHAT = ("public", "text_board")


def asked_for(asked: PageAction, board: Board) -> Json | None:
    match asked.do:
        case "choose":
            return _deal_panel(asked)
        case "settings":
            return settings_panel(board.preferences)
        case "earlier":
            return _earlier_panel()
        case "help":
            return _help_panel()
    return None


def settings_panel(preferences: Preferences) -> Json:
    def choices(name: str, labels: dict[str, str], chosen: str) -> list[Json]:
        return [
            choice(label, action("set", name=name, value=value), value == chosen)
            for value, label in labels.items()
        ]

    switches = []
    for name, (label, meaning) in SWITCHES.items():
        if name not in _ONLY_FOR_THE_CHAT:
            is_on = getattr(preferences, name)
            flip = action("set", name=name, value=not is_on)
            switches.append(button(_(label), flip, on=is_on, detail=_(meaning)))
    colours = {"green": _("Green"), "blue": _("Blue"), "red": _("Red")}
    felts = [
        button(label, None, style="choice", device={"name": "felt", "value": felt})
        for felt, label in colours.items()
    ]
    decks = {deck: _(label) for deck, label in DECKS.items()}
    language_names = {"": _("Same as Discord")} | languages()
    return panel(
        _("Your settings"),
        [],
        group(None, button(_("Sound and vibration"), None, device={"name": "sound"})),
        group(_("Felt"), *felts),
        group(_("Cards"), *choices("cards", decks, theme_named(preferences.cards))),
        group(None, *switches),
        group(_("Language"), *choices("language", language_names, preferences.language)),
    )


def is_offered(setting: str, value: bool | str) -> bool:
    return setting in SWITCHES or value in {"cards": DECKS, "language": ("", *languages())}.get(setting, ())


def _deal_panel(asked: PageAction) -> Json:
    """The choices so far ride on the buttons, so the server keeps nothing."""
    chosen = {"variant": asked.variant, "difficulty": asked.difficulty, "take_back": asked.take_back}

    def option(label: str, **change: object) -> Json:
        return choice(label, action("choose", **chosen | change), chosen | change == chosen)

    grades = {None: in_context("difficulty", "Any"), Difficulty.EASY: _("Easy")}
    grades |= {Difficulty.MEDIUM: _("Medium"), Difficulty.HARD: _("Hard")}
    take_back = button(
        _("Take-back"),
        action("choose", **chosen | {"take_back": not asked.take_back}),
        on=asked.take_back,
        detail=_("Let cards come back from home. The game stays out of your records."),
    )
    deal = action("deal", **chosen)
    return panel(
        in_context("button", "New game"),
        [_("Bastion has two free cells, Ten by One has one, and Fortress none.")],
        group(None, *(option(game_name(each), variant=each) for each in Variant)),
        group(_("Difficulty"), *(option(label, difficulty=each) for each, label in grades.items())),
        group(None, take_back),
        group(
            None,
            button(in_context("button", "New"), deal, style="primary"),
            field=button(in_context("button", "Play"), deal, detail=_("Or a deal number")),
        ),
    )


def _earlier_panel() -> Json:
    def box(label: str, does: str) -> Json:
        return group(None, field=button(in_context("button", "Play"), action(does), detail=label))

    return panel(
        _("By day or number"),
        [_("A past day to play unranked, such as yesterday or 24 Dec.")],
        box(_("The Mini of that day"), "mini"),
        box(_("That day's full deal"), "daily"),
        box(_("Or a puzzle's number"), "puzzle"),
    )


def _help_panel() -> Json:
    lines = [
        _(
            "Send all 52 cards home, Ace to King in each suit. A top card goes on the same suit, one rank up "
            "or down, or into an empty cell or column."
        ),
        _(
            "Cards in solid colour go home next. Going home is free, and **par** is the fewest other moves "
            "that win."
        ),
        _("Drag a card or a run, and drop it anywhere on a pile that lights up. A tap plays a card too."),
        _("Touch any card to light up the two cards that it can go on."),
        _("Your game is the same here and in Discord, where /board brings it back."),
    ]
    journey = button(in_context("button", "Journey"), action("journey"), style="primary")
    return panel(in_context("button", "How to play"), lines, group(None, journey)) | {"keys": keys_words()}
