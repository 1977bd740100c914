"""The part of the export that belongs to no other feature."""

from data.expiry import DAYS_RUN
from data.exports import Section

EXPORT = [
    Section(
        "games",
        """id, kind, state, variant, deal, day, memo, take_back, challenge_id, asked_difficulty, server_id,
           started_in AS started_in_server_id,
           is_public, shared_in AS shared_in_channel_id, started_at, ended_at, hints, undos, was_aided,
           best_moves, best_aided, best_line, dealt, position, played, undone""",
        "games WHERE player_id = $1",
    ),
    Section(
        "profile",
        f"id, name, username, zone AS time_zone, {DAYS_RUN} - last_seen AS days_idle",
        "players WHERE id = $1",
    ),
    Section("spared_days", "day", "spared_days WHERE player_id = $1"),
    Section("servers_played_in", "server_id, nickname, has_left", "members WHERE player_id = $1"),
    Section("servers_hidden_in", "server_id", "hidden_members WHERE player_id = $1"),
]
