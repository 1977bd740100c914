"""The rules of the game. Pure, and standard library only."""
