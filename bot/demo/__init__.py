"""`bastion demo`: the real bot in a simulated Discord, played in a browser."""
