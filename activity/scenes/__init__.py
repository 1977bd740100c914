"""The door's views, as the page draws them: piles, legal moves, translated sentences and buttons."""
