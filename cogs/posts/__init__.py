"""The posts feature in Discord."""
