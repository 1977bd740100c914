"""Challenges: the standings on a shared deal, and the button that plays it."""

from bastion.features.challenges.views import Challenge
from bastion.words import _, plural
from cogs.kit.markup import mention
from cogs.rankings.lines import standing_line


def challenge_words(challenge: Challenge) -> str:
    lines = [standing_line(standing) for standing in challenge.ranking.standings]
    if more := challenge.ranking.total - len(lines):
        lines.append(plural("and {count} more", "and {count} more", more))
    if challenge.sender_id:
        heading = _("**Challenge** from {player}: fewest moves wins.", player=mention(challenge.sender_id))
    else:
        heading = _("**Challenge**: fewest moves wins.")
    return "\n".join([heading, *lines])
