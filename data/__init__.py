"""SQLite: the connection, the migrations and every query."""
