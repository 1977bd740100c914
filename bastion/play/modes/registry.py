"""Every mode, by the name that is stored with its games."""

from bastion.play.modes.challenge import CHALLENGE
from bastion.play.modes.daily import DAILY, PAST_DAILY
from bastion.play.modes.lesson import LESSON
from bastion.play.modes.mini import MINI, PAST_MINI
from bastion.play.modes.practice import PRACTICE
from bastion.play.modes.puzzle import PUZZLE
from bastion.play.modes.race import RACE

MODES = {
    mode.name: mode
    for mode in (PRACTICE, CHALLENGE, DAILY, PAST_DAILY, LESSON, PUZZLE, MINI, PAST_MINI, RACE)
}
