"""The real bot on a simulated clock, against a Discord that misbehaves by a seed."""
