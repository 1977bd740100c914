"""Each server's results, leaderboards and champions, and players' streaks."""
