"""What players do: games, hints, the daily and rankings. No Discord types."""
