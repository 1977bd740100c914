"""A result that is struck, of a player who then deletes their data."""

from bastion.features.accounts.commands.account import DeleteData
from bastion.features.rankings.commands.moderation import Strike
from bastion.features.rankings.views import Contest
from tests.months import solve_mini, win
from tests.world import FIRST_DAY

FINISH = {Contest.DEAL: win, Contest.MINI: solve_mini}


async def strike_and_delete(club, guest, contest=Contest.DEAL):
    await FINISH[contest](guest)
    await club.admin(Strike(guest.id, FIRST_DAY, contest, True))
    await guest(DeleteData())
