"""Results: how a server did at a day's contests, and at each step of its Mini."""
