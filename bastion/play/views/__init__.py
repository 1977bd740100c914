"""What a player may see and do now, as plain values: no words, and no secrets."""
