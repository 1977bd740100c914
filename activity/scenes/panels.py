"""The menu, the panels that it leads to, and the door's questions."""

from activity.messages import Wish
from activity.page_words import keys_words
from activity.scenes.parts import Json, action, button, group, panel, plain
from bastion.engine.difficulty import Difficulty
from bastion.engine.rules import Variant
from bastion.play.refusals import Refusal, Why
from bastion.play.views.board import Action, Board
from bastion.play.views.profile import Preferences
from bastion.words import _, in_context, languages
from bastion.words.moves import game_name
from bastion.words.refusals import answer_labels, refusal_words
from bastion.words.switches import DECKS, SWITCHES
from renderer.as_preferred import theme_named

_ONLY_FOR_THE_CHAT = ("public", "text_board")


def asked_for(wish: Wish, board: Board) -> Json | None:
    match wish.do:
        case "menu":
            return _menu(board)
        case "choose":
            return _deal_panel(wish)
        case "settings":
            return settings_panel(board.preferences)
        case "earlier":
            return _earlier_panel()
        case "help":
            return _help_panel()
    return None


def question_panel(question: Refusal) -> Json:
    yes, no = answer_labels(question)
    # The question's words begin with their gist in bold.
    gist, bold_ends, rest = refusal_words(question).removeprefix("**").partition("**")
    # A review that needs consent is of a game in play, so it is the best line that was asked for.
    is_review = question.why is Why.WOULD_BE_HELP and question.values["action"] is Action.REVIEW
    agree = action("agree", name="best" if is_review else "")
    answers = group(None, button(no, None), button(yes, agree, style="danger"))
    return panel(gist, [rest.strip() if bold_ends else None], answers)


def settings_panel(preferences: Preferences) -> Json:
    def choices(name: str, labels: dict[str, str], chosen: str) -> list[Json]:
        return [
            _choice(label, action("set", name=name, value=value), value == chosen)
            for value, label in labels.items()
        ]

    switches = []
    for name, (label, meaning) in SWITCHES.items():
        if name not in _ONLY_FOR_THE_CHAT:
            is_on = getattr(preferences, name)
            flip = action("set", name=name, value=not is_on)
            switches.append(button(_(label), flip, on=is_on, detail=_(meaning)))
    decks = {deck: _(label) for deck, label in DECKS.items()}
    tongues = {"": _("Same as Discord")} | languages()
    return panel(
        _("Your settings"),
        [],
        group(None, *switches),
        group(_("Cards"), *choices("cards", decks, theme_named(preferences.cards))),
        group(_("Language"), *choices("language", tongues, preferences.language)),
    )


def is_offered(setting: str, value: bool | str) -> bool:
    return setting in SWITCHES or value in {"cards": DECKS, "language": ("", *languages())}.get(setting, ())


def _menu(board: Board) -> Json:
    typed = button(
        in_context("button", "Move"), action("type"), detail=plain(_("Type a move, such as `7h to 3`"))
    )
    return panel(
        _("Menu"),
        [],
        group(
            _("Today"),
            button(in_context("button", "Mini"), action("mini"), style="primary"),
            button(in_context("button", "Daily deal"), action("daily")),
        ),
        group(
            _("Puzzles"),
            button(in_context("button", "Next puzzle"), action("puzzle")),
            button(in_context("button", "Race alone"), action("race")),
        ),
        group(
            _("Practice"),
            button(in_context("button", "My game"), action("resume")),
            button(in_context("button", "New game…"), action("choose", variant=board.position.variant)),
        ),
        group(
            _("More"),
            button(in_context("button", "By day or number…"), action("earlier")),
            button(in_context("button", "Settings"), action("settings")),
            button(in_context("button", "How to play"), action("help")),
        ),
        group(None, field=typed if Action.MOVE in board.actions else None),
    )


def _deal_panel(wish: Wish) -> Json:
    """The choices so far ride on the buttons, so the server keeps nothing."""
    chosen = {"variant": wish.variant, "difficulty": wish.difficulty, "take_back": wish.take_back}

    def choice(label: str, **change: object) -> Json:
        return _choice(label, action("choose", **chosen | change), chosen | change == chosen)

    grades = {None: in_context("difficulty", "Any"), Difficulty.EASY: _("Easy")}
    grades |= {Difficulty.MEDIUM: _("Medium"), Difficulty.HARD: _("Hard")}
    take_back = button(
        _("Take-back"),
        action("choose", **chosen | {"take_back": not wish.take_back}),
        on=wish.take_back,
        detail=_("Let cards come back from home. The game stays out of your records."),
    )
    deal = action("deal", **chosen)
    return panel(
        in_context("button", "New game"),
        [_("Bastion has two free cells, Ten by One has one, and Fortress none.")],
        group(None, *(choice(game_name(each), variant=each) for each in Variant)),
        group(_("Difficulty"), *(choice(label, difficulty=each) for each, label in grades.items())),
        group(None, take_back),
        group(
            None,
            button(in_context("button", "Deal at random"), deal, style="primary"),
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
        box(_("The deal of that day"), "daily"),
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
        keys_words(),
        _("Your game is the same here and in Discord, where /board brings it back."),
    ]
    tutorial = button(in_context("button", "Tutorial"), action("lesson", number=1), style="primary")
    return panel(in_context("button", "How to play"), lines, group(None, tutorial))


def _choice(label: str, does: Json, is_chosen: bool) -> Json:
    return button(label, does, style="choice", on=is_chosen)
