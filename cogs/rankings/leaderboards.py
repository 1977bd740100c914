"""Replaced by Results."""

from cogs.results.cog import ResultsCog

LeaderboardsCog = ResultsCog
