"""The table: the same games in a browser, by a private link or inside Discord as an Activity."""
