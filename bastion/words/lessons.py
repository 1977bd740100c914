"""What the tutorial says."""

from typing import NamedTuple

from bastion.core.views import Board
from bastion.features.lessons.views import AboutLesson
from bastion.words import _, later
from bastion.words.base import BoardWords, FeatureWords


class Script(NamedTuple):
    title: str
    steps: tuple[str, ...]  # said before each tap
    moral: str


SCRIPTS = (
    Script(
        later("Build down"),
        (
            later(
                "Win by sending every card home, Ace to King in each suit. J♥ goes next, but only a "
                "column's top card can move: the one shown whole.\n**Tap Q♥** to put it on K♥."
            ),
        ),
        later("A card can go on the next higher card of its suit. Cards go home by themselves."),
    ),
    Script(
        later("Use the cells"),
        (
            later("Two Kings block the Queens. A cell holds any one card.\n**Tap K♦** to park it in cell a."),
            later("K♦ will go home from there when its turn comes.\n**Tap K♣** to park it in cell b."),
        ),
        later("There are only two cells, so empty them early and keep one free."),
    ),
    Script(
        later("Build up"),
        (
            later("A card can also go on the next lower card of its suit.\n**Tap K♠** to put it on Q♠."),
            later("That freed the diamonds, and a cell. Now dig out J♠.\n**Tap K♠** again."),
            later("One more card is in the way.\n**Tap Q♠**."),
        ),
        later("Same suit, one rank up or down. King and Ace are not neighbours."),
    ),
    Script(
        later("Reverse a run"),
        (
            later("10♥ is buried and the cells are full. An empty column takes any card.\n**Tap K♥**."),
            later("Now the run can follow, card by card.\n**Tap Q♥**."),
            later("The run is turning over, lowest card on top.\n**Tap J♥**."),
        ),
        later("One empty column can reverse a whole run. You can also move a run in one go."),
    ),
)


class LessonWords(BoardWords[AboutLesson]):
    def title(self, about: AboutLesson) -> str:
        name = _(SCRIPTS[about.number - 1].title)
        return _("Lesson {number} of {total} · {name}", number=about.number, total=about.out_of, name=name)

    def prompt(self, board: Board, about: AboutLesson) -> str:
        if about.step is None:
            return _("That works too. Send every card home, or Undo to rejoin the lesson.")
        return _(SCRIPTS[about.number - 1].steps[about.step])

    def victory(self, board: Board, about: AboutLesson) -> list[str]:
        return [_("You won!"), _(SCRIPTS[about.number - 1].moral)]


WORDS = FeatureWords(boards={AboutLesson: LessonWords()})
