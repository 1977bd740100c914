"""Every cog."""

from cogs.accounts.privacy import PrivacyCog
from cogs.accounts.settings import SettingsCog
from cogs.challenges import ChallengesCog
from cogs.daily import DailyCog
from cogs.help.cog import HelpCog
from cogs.hints import HintsCog
from cogs.home.cog import HomeCog
from cogs.housekeeping import HousekeepingCog
from cogs.journey.cog import JourneyCog
from cogs.kit.cog import BastionCog, Kit
from cogs.moves import MovesCog
from cogs.posts.cog import PostsCog
from cogs.practice.cog import PracticeCog
from cogs.puzzles.cog import PuzzlesCog
from cogs.races.cog import RacesCog
from cogs.rankings.moderation import ModerationCog
from cogs.reminders.cog import RemindersCog
from cogs.results.cog import ResultsCog
from cogs.reviews.cog import ReviewsCog
from cogs.servers.champion_role import ChampionRoleCog
from cogs.servers.member_refresh import MemberRefresh
from cogs.servers.membership import MembershipCog
from cogs.setup.cog import SetupCog
from cogs.shares.cog import SharesCog
from cogs.stats.cog import StatsCog
from cogs.table import TableCog
from cogs.together.cog import TogetherCog


def all_cogs(kit: Kit) -> list[BastionCog]:
    """Make every cog, in the order that /help and /stats follow."""
    member_refresh = MemberRefresh(kit)
    return [
        member_refresh,
        HomeCog(kit),
        PracticeCog(kit),
        PuzzlesCog(kit),
        RacesCog(kit),
        DailyCog(kit),
        TogetherCog(kit, member_refresh),
        TableCog(kit),
        MovesCog(kit),
        HintsCog(kit),
        JourneyCog(kit),
        ReviewsCog(kit),
        ChallengesCog(kit),
        SharesCog(kit),
        MembershipCog(kit),
        PostsCog(kit, member_refresh),
        ChampionRoleCog(kit),
        HousekeepingCog(kit),
        ResultsCog(kit, member_refresh),
        RemindersCog(kit),
        StatsCog(kit),
        SettingsCog(kit),
        PrivacyCog(kit),
        HelpCog(kit),
        SetupCog(kit),
        ModerationCog(kit),
    ]
