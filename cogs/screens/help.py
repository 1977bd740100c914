"""The pages of /help."""

from enum import StrEnum
from functools import cache

from discord import ButtonStyle

from cogs.kit.clicks import click_id
from cogs.kit.screen import Screen, Upload, button
from cogs.screens.panel import panel
from renderer import Theme, draw_rules


class Topic(StrEnum):
    RULES = "rules"
    NOTATION = "notation"
    STRATEGY = "strategy"
    COMMANDS = "commands"


_PAGES = {
    Topic.RULES: """\
**Send all 52 cards home**, Ace to King in each suit. A column's top card can move:
- onto the **same suit, one rank up or down** (never King on Ace)
- into an empty **cell**, and out again
- into an **empty column**

Cards in solid colour go home next. Going home is free, and **par** is the fewest other moves that win.
Fortress is the same with no cells.
Take the Tutorial, or just /play.""",
    Topic.NOTATION: """\
Type moves with /move.
`7h` does what a tap would
`7h on 8h` onto that card
`7h to 3` to column 3
`7h to a` to cell a
`7h home`, `7h cell`, `7h empty`
`3 to 5` the top card of column 3
`5h to 3` a run, from 5♥ to the top
`5h to 3 in order` without reversing it
`7h, 2c, 3 to 5` several moves: all are played, or none""",
    Topic.STRATEGY: """\
- Start by looking for Aces, and for neighbours that are both on top.
- Clear the two cells early, and try to keep one free.
- A parked card can come back on either of its neighbours.
- An empty column can turn a whole run over, card by card.
- Aces and Kings have only one neighbour, so they are poor cards to build on.
- A tap goes home if it can, then onto a neighbour, then to a cell, then to an empty column. \
The menu has every other move.
- Undo is free. If you're lost, /hint names the move that did it.""",
    Topic.COMMANDS: """\
/play starts or resumes a game
/daily is today's deal, the same for everyone
/board brings your game back
/move plays typed moves
/undo takes one back
/hint shows a winning move
/leaderboard ranks this server
/stats has your records
/settings changes aids and cards
/privacy exports or deletes your data
/setup, for admins, posts the daily in a channel""",
}
_RULES_IN_WORDS = (
    "Cards go home by suit from the Ace, build up or down in suit, and fit any empty cell or column."
)
_rules_picture = cache(draw_rules)


def help_screen(topic: Topic, theme: Theme) -> Screen:
    tabs = [button(each.title(), click_id("help", each), enabled=each is not topic) for each in Topic]
    return panel(
        f"Bastion · {topic.title()}",
        [_PAGES[topic]],
        [tabs[:3], [tabs[3], button("Tutorial", click_id("lesson", 1), ButtonStyle.primary)]],
        Upload(_rules_picture(theme), f"rules-{theme}.png", _RULES_IN_WORDS)
        if topic is Topic.RULES
        else None,
    )
