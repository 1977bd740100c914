"""What each feature adds to the table: its buttons, and the commands that they send."""
