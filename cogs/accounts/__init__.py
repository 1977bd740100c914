"""The accounts feature in Discord."""
