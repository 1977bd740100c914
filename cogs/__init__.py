"""Discord: each cog turns commands and clicks into the door's commands, and draws what comes back."""
