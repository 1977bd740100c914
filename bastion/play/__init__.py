"""What players do. Front ends may use `door`, `views`, `refusals` and `events`, and nothing else here."""
