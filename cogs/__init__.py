"""Discord: commands, buttons and the wording of messages."""
