"""Every cog. Each is given the kit, and any earlier cog that its constructor names."""

from cogs.accounts.privacy import PrivacyCog
from cogs.accounts.settings import SettingsCog
from cogs.challenges import ChallengesCog
from cogs.daily import DailyCog
from cogs.help.cog import HelpCog
from cogs.hints import HintsCog
from cogs.kit.cog import BastionCog
from cogs.lessons import LessonsCog
from cogs.moves import MovesCog
from cogs.posts.compare import CompareCog
from cogs.posts.poster import Poster
from cogs.practice.cog import PracticeCog
from cogs.puzzles.cog import PuzzlesCog
from cogs.races.cog import RacesCog
from cogs.rankings.leaderboards import LeaderboardsCog
from cogs.rankings.moderation import ModerationCog
from cogs.reminders.cog import RemindersCog
from cogs.reviews.cog import ReviewsCog
from cogs.servers.member_refresh import MemberRefresh
from cogs.servers.membership import MembershipCog
from cogs.setup.cog import SetupCog
from cogs.shares.cog import SharesCog
from cogs.stats.cog import StatsCog
from cogs.table import TableCog
from cogs.together.cog import TogetherCog

# /help and /stats follow this order.
COGS: tuple[type[BastionCog], ...] = (
    MemberRefresh,
    PracticeCog,
    PuzzlesCog,
    RacesCog,
    DailyCog,
    TogetherCog,
    TableCog,
    MovesCog,
    HintsCog,
    LessonsCog,
    ReviewsCog,
    ChallengesCog,
    SharesCog,
    MembershipCog,
    CompareCog,
    Poster,
    LeaderboardsCog,
    RemindersCog,
    StatsCog,
    SettingsCog,
    PrivacyCog,
    HelpCog,
    SetupCog,
    ModerationCog,
)
